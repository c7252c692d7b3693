package panewalk.agent;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reporting uncaught exceptions. */
public final class Notices {
    private static final int MAX_PER_STEP = 16;
    private static final int MAX_CAUSES = 16;
    private static final int MAX_BACKTRACE = 32768;
    private static final int EXCEPTION = 1;
    private static final int EARLY_EXCEPTION = 2;
    /** Before the first window these mean that the command or the installation is wrong. */
    private static final Set<String> SETUP_FAULTS =
        Set.of("ClassNotFoundException", "NoClassDefFoundError", "UnsupportedClassVersionError",
               "UnsatisfiedLinkError", "HeadlessException", "AWTError");

    /** A failing paint method throws the same exception again and again. */
    private static final Set<String> SENT = new HashSet<>();

    /** The notices from before the first window, without their heads; null once that shows. */
    private static List<Message> early = new ArrayList<>();

    private Notices() {}

    /** The JVM shows a window, so it is no helper whose failure the program may expect. */
    static synchronized void releaseEarly() {
        if (early != null) {
            early.forEach(body -> post(EXCEPTION, body));
            early = null;
        }
    }

    private static synchronized void send(String type, Message body) {
        if (early == null) {
            post(EXCEPTION, body);
            return;
        }
        early.add(body);
        if (!SETUP_FAULTS.contains(type)) {
            post(EARLY_EXCEPTION, body);
        }
    }

    private static void post(int kind, Message body) {
        Link.post(new Message(Message.NOTICE).u8(kind).flag(false).append(body));
    }

    public static synchronized void beginStep() {
        SENT.clear();
    }

    private static synchronized boolean isNews(String notice) {
        return SENT.size() < MAX_PER_STEP && SENT.add(notice);
    }

    static void report(Throwable thrown) {
        // Thread.stop() ends a thread in this way.
        if (Agent.isOwnThread() || thrown.getClass().getName().equals("java.lang.ThreadDeath")) {
            return;
        }
        // A wrapper is thrown in one place for many faults.
        Throwable cause = thrown;
        StackTraceElement culprit = culprit(cause);
        Throwable inner = thrown.getCause();
        for (int i = 0; inner != null && i < MAX_CAUSES; i++, inner = inner.getCause()) {
            StackTraceElement frame = culprit(inner);
            if (frame != null && (culprit == null || Stacks.isOwn(frame) || !Stacks.isOwn(culprit))) {
                cause = inner;
                culprit = frame;
            }
        }
        String type = cause.getClass().getSimpleName();
        String function = culprit == null ? "" : describe(culprit);
        if (isNews(type + function)) {
            StringWriter backtrace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(backtrace));
            Message body = new Message().string(type);
            body.string(cause.getMessage() == null ? "no message" : cause.getMessage());
            send(type, body.string(function).string(backtrace.toString(), MAX_BACKTRACE).u32(0));
        }
    }

    private static String describe(StackTraceElement frame) {
        boolean placed = frame.getFileName() != null && frame.getLineNumber() > 0;
        return Stacks.name(frame) +
            (placed ? " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")" : "");
    }

    /** The program's innermost frame, or else the innermost of all; null if there is no stack. */
    private static StackTraceElement culprit(Throwable thrown) {
        List<StackTraceElement> all = Stacks.causes(thrown.getStackTrace());
        List<StackTraceElement> own = all.stream().filter(Stacks::isOwn).toList();
        List<StackTraceElement> frames = own.isEmpty() ? all : own;
        if (frames.isEmpty()) {
            return null;
        }
        // The stack fills at any point of the cycle, so one point stands for all.
        if (thrown instanceof StackOverflowError) {
            return Collections.min(frames.subList(frames.size() / 2, frames.size()),
                                   Comparator.comparing(Notices::describe));
        }
        return frames.get(0);
    }
}
