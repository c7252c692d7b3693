package panewalk.swing;

/** The texts behind what is drawn: a glyph vector has none, and an elided string has lost its end. */
public final class TextSources {
    static final String ELLIPSIS = "...";

    private static final WeakIdentityMap<String> GLYPHS = new WeakIdentityMap<>();

    private static volatile Thread watcher;
    private static String lastElided;

    private TextSources() {}

    public static void noteGlyphs(Object glyphs, char[] text, int start, int count) {
        if (text != null && start >= 0 && count >= 0 && count <= text.length - start) {
            GLYPHS.put(glyphs, new String(text, start, count));
        }
    }

    /** Null for one that was made from bare glyph codes. */
    static String textOf(Object glyphs) {
        return GLYPHS.get(glyphs);
    }

    static void watchElisions(boolean on) {
        watcher = on ? Thread.currentThread() : null;
        lastElided = null;
    }

    /** Swing is about to shorten {@code whole}, and draws the result next. */
    public static void noteElision(String whole) {
        if (watcher == Thread.currentThread()) {
            lastElided = whole;
        }
    }

    /** The text that {@code drawn} is short for, or null. */
    static String wholeOf(String drawn) {
        boolean isShort = lastElided != null && drawn.endsWith(ELLIPSIS) && !drawn.equals(lastElided) &&
                          lastElided.regionMatches(0, drawn, 0, drawn.length() - ELLIPSIS.length());
        if (!isShort) {
            lastElided = null;
        }
        return lastElided;
    }
}
