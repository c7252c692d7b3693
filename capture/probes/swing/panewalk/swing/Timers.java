package panewalk.swing;

import java.awt.event.ActionListener;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import javax.swing.Timer;

/**
 * Which Swing timers are worth waiting for: those that start with a short delay, and the toolkit's pauses for
 * a slow human. A periodic timer counts until its first tick. An instance serves one wait.
 */
public final class Timers {
    static final long NONE = -1;

    private static final long HORIZON_MS = 105;
    /** After so many timers the program is taken to animate, and they come at their own pace again. */
    private static final int MAX_HURRIED = 12;
    private static final String SUBMENU = "javax.swing.plaf.basic.BasicMenuUI$";
    private static final String TOOLTIP = "javax.swing.ToolTipManager$insideTimerAction";
    private static final String[] ANIMATIONS = {"javax.swing.text.DefaultCaret$",
                                                "javax.swing.plaf.basic.BasicProgressBarUI$"};

    /** When each is due, in System.nanoTime(). */
    private static final Map<Timer, Long> STARTED = Collections.synchronizedMap(new WeakHashMap<>());
    private static volatile boolean tooltips;

    private final Set<Timer> hurried = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Takes note of a timer that starts; false if it must not. */
    public static boolean admit(Timer timer, long delay) {
        for (String animation : ANIMATIONS) {
            if (serves(timer, animation)) {
                return false;
            }
        }
        if (delay <= HORIZON_MS || serves(timer, SUBMENU) || serves(timer, TOOLTIP)) {
            STARTED.put(timer, System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(delay));
        } else {
            STARTED.remove(timer);
        }
        return true;
    }

    static void allowTooltips(boolean allowed) {
        tooltips = allowed;
    }

    public static boolean allowsTooltips() {
        return tooltips;
    }

    private static boolean serves(Timer timer, String listenerClass) {
        for (ActionListener listener : timer.getActionListeners()) {
            if (listener.getClass().getName().startsWith(listenerClass)) {
                return true;
            }
        }
        return false;
    }

    /** The timer that counts and is due first, or null. It forgets those that no longer count. */
    private Map.Entry<Timer, Long> first() {
        Map<Timer, Long> started;
        synchronized (STARTED) {
            started = new IdentityHashMap<>(STARTED);
        }
        Map.Entry<Timer, Long> first = null;
        for (Map.Entry<Timer, Long> entry : started.entrySet()) {
            Timer timer = entry.getKey();
            long due = entry.getValue();
            // Swing's thread for timers runs from the moment that one is due until it has posted its event.
            if (!timer.isRunning() || (timer.isRepeats() && System.nanoTime() - due > 0)) {
                STARTED.remove(timer, due);
            } else if ((tooltips || !serves(timer, TOOLTIP)) &&
                       (first == null || due - first.getValue() < 0)) {
                first = Map.entry(timer, due);
            }
        }
        return first;
    }

    boolean isAnyDue() {
        return first() != null;
    }

    /** Runs the next timer at once if it may. Returns the nanoseconds until it is due. */
    long advance() {
        Map.Entry<Timer, Long> first = first();
        if (first == null) {
            return 0;
        }
        Timer timer = first.getKey();
        long left = Math.max(first.getValue() - System.nanoTime(), 0);
        // One that comes again polls for something, and that takes real time.
        if (left == 0 || timer.isRepeats() || hurried.size() >= MAX_HURRIED || !hurried.add(timer)) {
            return left;
        }
        Object queue = Internals.call(Internals.TIMER_QUEUE, null);
        Internals.call(Internals.REMOVE_TIMER, queue, timer);
        Internals.call(Internals.ADD_TIMER, queue, timer, 0L);
        return 0;
    }
}
