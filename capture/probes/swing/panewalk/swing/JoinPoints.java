package panewalk.swing;

import java.awt.EventQueue;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.swing.JComponent;
import javax.swing.RepaintManager;
import panewalk.agent.Message;
import panewalk.agent.Weaver;

/** Taking a snapshot inside a woven method, on whichever thread that runs. */
public final class JoinPoints {
    private static final long ANSWER_MS = 1000;
    private static final long SLICE_MS = 20;
    /** Swing is in the middle of a paint or a layout within these, and cannot begin another. */
    private static final Set<String> UNFINISHED =
        Set.of("javax.swing.JComponent.paint", "javax.swing.JComponent._paintImmediately",
               "java.awt.Container.paint", "java.awt.Container.validateTree",
               "javax.swing.RepaintManager.validateInvalidComponents");

    /** A wait has run out in this step, and the next would too. */
    private static volatile boolean unheard;

    private JoinPoints() {}

    public static void beginStep() {
        unheard = false;
    }

    /** Gives {@code report} the widgets and the marks, or null if they cannot be had. */
    public static void look(Consumer<Message> report) {
        if (!EventQueue.isDispatchThread()) {
            report.accept(unheard ? null : askEventThread());
        } else if (StackWalker.getInstance().walk(frames -> frames.anyMatch(JoinPoints::isUnfinished))) {
            EventQueue.invokeLater(() -> Weaver.unwoven(() -> report.accept(take())));
        } else {
            report.accept(take());
        }
    }

    private static boolean isUnfinished(StackWalker.StackFrame frame) {
        return UNFINISHED.contains(frame.getClassName() + "." + frame.getMethodName());
    }

    private static Message take() {
        Snapshot snapshot = new Snapshot();
        Snapshot.attempt(() -> {
            RepaintManager.currentManager((JComponent)null).validateInvalidComponents();
            snapshot.take();
        });
        return snapshot.isComplete() ? snapshot.scene() : null;
    }

    /**
     * The event thread may be waiting for this one, before the snapshot or for a lock in the middle of it.
     */
    private static Message askEventThread() {
        AtomicBoolean claimed = new AtomicBoolean();
        CountDownLatch done = new CountDownLatch(1);
        Message[] scene = {null};
        EventQueue.invokeLater(() -> {
            if (claimed.compareAndSet(false, true)) {
                Weaver.unwoven(() -> scene[0] = take());
                done.countDown();
            }
        });
        boolean interrupted = Thread.interrupted();
        for (long waited = 0; done.getCount() > 0 && waited < ANSWER_MS;) {
            try {
                done.await(SLICE_MS, TimeUnit.MILLISECONDS);
            } catch (InterruptedException programsOwn) {
                interrupted = true;
            }
            waited += claimed.get() && Idle.eventThread().getState() == Thread.State.RUNNABLE ? 0 : SLICE_MS;
        }
        claimed.set(true);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        boolean answered = done.getCount() == 0;
        unheard |= !answered;
        return answered ? scene[0] : null;
    }
}
