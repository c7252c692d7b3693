package panewalk.swing;

import java.awt.Toolkit;
import java.awt.Window;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import sun.awt.AWTAccessor;
import sun.awt.SunToolkit;
import sun.awt.X11.XBaseWindow;
import sun.awt.X11.XConstants;
import sun.awt.X11.XEvent;
import sun.awt.X11.XEventDispatcher;
import sun.awt.X11.XToolkit;

/** What the probe does on AWT's connection to the X server. */
public final class XDisplay {
    private static final long WAKE_INTERVAL_MS = 2;
    private static final Semaphore ANSWERED = new Semaphore(0);

    private static long barrier;
    private static volatile int position;

    private XDisplay() {}

    static void start() {
        // AWT follows XSETTINGS from the first time that it is asked for one.
        if (Toolkit.getDefaultToolkit().getDesktopProperty("gnome.Net/DoubleClickTime") instanceof
            Integer time) {
            setDoubleClickTime(time);
        }
        SunToolkit.awtLock();
        try {
            long display = XToolkit.getDisplay();
            barrier =
                (Long)Internals.call(Internals.CREATE_WINDOW, null, display, XToolkit.getDefaultRootWindow(),
                                     0, 0, 1, 1, 0, 0, (long)XConstants.InputOnly, 0L, 0L, 0L);
            Internals.call(Internals.SELECT_INPUT, null, display, barrier, XConstants.StructureNotifyMask);
            Internals.call(Internals.WATCH_WINDOW, null, barrier, (XEventDispatcher)XDisplay::onEvent);
        } finally {
            SunToolkit.awtUnlock();
        }
    }

    /** AWT itself reads the time once, from an X resource, and takes 0 for "not yet read". */
    public static void setDoubleClickTime(int milliseconds) {
        Internals.setStatic(Internals.CLICK_TIME, Math.max(milliseconds, 1));
    }

    static int idOf(Window window) {
        Object peer = AWTAccessor.getComponentAccessor().getPeer(window);
        return peer instanceof XBaseWindow own ? (int)own.getWindow() : 0;
    }

    /** How many events have come from the X server. */
    static long countEvents() {
        return XToolkit.getEventNumber();
    }

    private static void onEvent(XEvent event) {
        if (event.get_type() == XConstants.ConfigureNotify && event.get_xconfigure().get_x() == position) {
            ANSWERED.release();
        }
    }

    /**
     * Asks to move an unmapped window, and waits for that until {@code deadline}, in System.nanoTime(). The
     * request passes through the window manager, so its one event comes after those that earlier input and
     * requests cause.
     */
    static boolean passBarrier(long deadline) throws InterruptedException {
        SunToolkit.awtLock();
        try {
            ANSWERED.drainPermits();
            position = position % 256 + 1;
            Internals.call(Internals.MOVE_WINDOW, null, XToolkit.getDisplay(), barrier, position, 0);
            Internals.call(Internals.FLUSH, null, XToolkit.getDisplay());
        } finally {
            SunToolkit.awtUnlock();
        }
        while (!ANSWERED.tryAcquire(WAKE_INTERVAL_MS, TimeUnit.MILLISECONDS)) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            // Any thread's call to Xlib may have queued the event, and AWT's own thread sleeps through that.
            Internals.call(Internals.WAKE_TOOLKIT, null);
        }
        return true;
    }
}
