package panewalk.agent;

import java.util.ArrayList;
import java.util.List;

/** Telling the program's frames in a Java stack, and naming them in the same way in every build. */
public final class Stacks {
    private static final int MAX_FRAMES = 64;

    private Stacks() {}

    /** The frames that did the work: of the innermost event only, and without the agent's and the JVM's. */
    static List<StackTraceElement> causes(StackTraceElement[] stack) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            String type = frame.getClassName();
            if (type.equals("java.awt.EventQueue") && frame.getMethodName().startsWith("dispatchEvent")) {
                break;
            }
            if (!type.startsWith("panewalk.") && !type.contains("$$Lambda")) {
                frames.add(frame);
            }
        }
        return frames;
    }

    static boolean isOwn(StackTraceElement frame) {
        String module = frame.getModuleName();
        return module == null || !(module.startsWith("java.") || module.startsWith("jdk."));
    }

    /**
     * As in the source: the compiler's numbers for lambdas and anonymous classes change from build to build.
     */
    static String name(StackTraceElement frame) {
        String type = frame.getClassName().replaceAll("\\$\\d+", "").replace('$', '.');
        String method = frame.getMethodName().replaceAll("^lambda\\$(.+)\\$\\d+$", "$1");
        boolean constructs = method.equals("<init>") || method.equals("new");
        return type + "." + (constructs ? type.substring(type.lastIndexOf('.') + 1) : method);
    }

    /** The BACKTRACE message for {@code thread}, which may be null. */
    public static Message backtrace(int serial, Thread thread) {
        List<StackTraceElement> frames = thread == null ? List.of() : causes(thread.getStackTrace());
        frames = frames.subList(0, Math.min(frames.size(), MAX_FRAMES));
        Message message = new Message(Message.BACKTRACE).u32(serial).u32(frames.size());
        for (StackTraceElement frame : frames) {
            message.string(name(frame)).string(frame.getFileName());
            message.u32(Math.max(frame.getLineNumber(), 0)).flag(isOwn(frame));
        }
        return message;
    }
}
