package panewalk.swing;

import java.awt.EventQueue;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import panewalk.agent.Agent;
import panewalk.agent.Link;
import panewalk.agent.Message;
import panewalk.agent.Notices;
import panewalk.agent.Stacks;
import panewalk.agent.Weaver;

/**
 * Serves the runner. One thread listens and another waits for the event thread, so a hang leaves one to
 * answer.
 */
public final class Probe {
    private static final int GIVES_BACKTRACES = 1;
    private static final int WANTS_SHIFT_WHEEL = 2;
    private static final BlockingQueue<Link.Request> QUESTIONS = new LinkedBlockingQueue<>();

    private static boolean started;
    private static volatile Link link;

    private Probe() {}

    /** A window is about to show. */
    public static synchronized void start() {
        if (started || !Agent.isOn()) {
            return;
        }
        started = true;
        try {
            Internals.check();
            Weaver.reportFunctions();
            link = new Link(new Message(Message.HELLO).u8(GIVES_BACKTRACES | WANTS_SHIFT_WHEEL));
        } catch (IOException | RuntimeException | LinkageError failure) {
            Agent.turnOff("it cannot start in this Java: " +
                          (failure.getCause() == null ? failure : failure.getCause()));
            return;
        }
        Agent.startThread("link", Probe::listen);
        Agent.startThread("probe", Probe::answer);
    }

    public static boolean isConnected() {
        return link != null;
    }

    private static void listen() {
        for (Link.Request request = link.receive(); request != null; request = link.receive()) {
            int type = request.type();
            if (type == Message.ALLOW_TOOLTIPS) {
                Timers.allowTooltips(request.argument() != 0);
            } else if (type == Message.TAKE_BACKTRACE) {
                link.send(Stacks.backtrace(request.serial(), Idle.eventThread()));
            } else if (type == Message.AWAIT_IDLE || type == Message.TAKE_SNAPSHOT) {
                QUESTIONS.removeIf(older -> older.type() == type);
                QUESTIONS.add(request);
            }
        }
    }

    private static void answer() {
        XDisplay.start();
        for (;;) {
            try {
                Link.Request request = QUESTIONS.take();
                link.send(
                    request.type() == Message.AWAIT_IDLE
                        ? new Message(Message.IDLE).u32(request.serial()).flag(Idle.await(request.argument()))
                        : snapshot(request.serial()));
            } catch (InterruptedException | OutOfMemoryError programsDoing) {
                // The runner asks again.
            }
        }
    }

    private static Message snapshot(int serial) {
        Snapshot snapshot = new Snapshot();
        if (Idle.hasWindows()) {
            onEventThread(() -> Weaver.unwoven(snapshot::take));
        }
        Notices.beginStep();
        Weaver.beginStep();
        return new Message(Message.SNAPSHOT).u32(serial).flag(snapshot.isComplete()).append(snapshot.scene());
    }

    /** Runs {@code task} after the events that are waiting. What it throws is not the program's exception. */
    static void onEventThread(Runnable task) {
        Semaphore done = new Semaphore(0);
        EventQueue.invokeLater(() -> {
            try {
                Snapshot.attempt(task);
            } finally {
                done.release();
            }
        });
        done.acquireUninterruptibly();
    }
}
