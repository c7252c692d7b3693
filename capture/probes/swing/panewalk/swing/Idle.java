package panewalk.swing;

import java.awt.Toolkit;
import java.awt.Window;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import sun.awt.SunToolkit;

/**
 * Waits until the program is at rest: no event is queued, which repaints and layouts are too, no other thread
 * runs, the X server and the window manager have answered all that it asked, and no short timer is due.
 */
public final class Idle {
    private static final long PAUSE = TimeUnit.MICROSECONDS.toNanos(500);
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(8);
    private static final long BARRIER_LIMIT = TimeUnit.MILLISECONDS.toNanos(250);
    /**
     * When patience has run out, a window may still need to be mapped, exposed and painted: a round for
     * each.
     */
    private static final int CLOSING_ROUNDS = 3;

    private static final AtomicLong EVENTS = new AtomicLong();
    private static volatile Thread eventThread;

    private final long deadline;
    private final Timers timers = new Timers();
    private long pause = PAUSE;

    // What the event thread found at its last turn.
    private long events;
    private boolean hasEvents;
    private boolean hasThreads;
    private long nextTimer;

    private Idle(int patience) {
        deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(patience);
    }

    /** The event thread is about to handle an event. */
    public static void countEvent() {
        EVENTS.incrementAndGet();
        eventThread = Thread.currentThread();
    }

    static Thread eventThread() {
        return eventThread;
    }

    /** With no window left AWT ends after a second without events, so then the probe must post none. */
    static boolean hasWindows() {
        for (Window window : Window.getWindows()) {
            if (window.isDisplayable()) {
                return true;
            }
        }
        return false;
    }

    /** Whether it came to rest within {@code patience} milliseconds. In a hang this does not return. */
    static boolean await(int patience) throws InterruptedException {
        Idle idle = new Idle(patience);
        do {
            if (hasWindows() ? idle.findsRest() : idle.findsNoThread()) {
                return true;
            }
        } while (System.nanoTime() - idle.deadline < 0);
        for (int i = 0; i < CLOSING_ROUNDS && hasWindows(); i++) {
            XDisplay.passBarrier(System.nanoTime() + BARRIER_LIMIT);
            Probe.onEventThread(() -> {});
        }
        return false;
    }

    private boolean findsNoThread() {
        boolean found = Threads.countRunning() > 0;
        if (found) {
            yieldToThreads();
        }
        return !found;
    }

    /** Looking takes time from the threads that are waited for. */
    private void yieldToThreads() {
        LockSupport.parkNanos(pause);
        pause = Math.min(pause + pause / 2, LONGEST_PAUSE);
    }

    private boolean findsRest() throws InterruptedException {
        Probe.onEventThread(this::lookAtQueue);
        if (hasEvents) {
            return false;
        }
        long eventsBefore = events;
        long xEventsBefore = XDisplay.countEvents();
        if (!XDisplay.passBarrier(Math.max(deadline, System.nanoTime() + BARRIER_LIMIT)) ||
            XDisplay.countEvents() != xEventsBefore + 1) {
            return false;
        }
        Probe.onEventThread(() -> lookForRest(eventsBefore + 1));
        if (hasThreads) {
            yieldToThreads();
        } else if (!hasEvents && nextTimer != Timers.NONE) {
            LockSupport.parkNanos(Math.max(Math.min(nextTimer, deadline - System.nanoTime()), PAUSE));
        }
        return !hasEvents && !hasThreads && nextTimer == Timers.NONE;
    }

    private void lookAtQueue() {
        SunToolkit.flushPendingEvents();
        events = EVENTS.get();
        hasEvents = Toolkit.getDefaultToolkit().getSystemEventQueue().peekEvent() != null;
    }

    /**
     * A timer that has run out is a running thread, and then an event, so they are looked at in this order.
     */
    private void lookForRest(long expectedEvents) {
        boolean hadTimer = timers.isAnyDue();
        hasThreads = EVENTS.get() == expectedEvents && Threads.countRunning() > 1;
        lookAtQueue();
        hasEvents |= events != expectedEvents;
        nextTimer =
            hasEvents || hasThreads || !(hadTimer || timers.isAnyDue()) ? Timers.NONE : timers.advance();
    }
}
