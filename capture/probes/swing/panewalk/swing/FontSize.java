package panewalk.swing;

import java.awt.Font;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.swing.UIDefaults;
import javax.swing.UIManager;
import javax.swing.plaf.FontUIResource;

/**
 * --font-size, for the looks that take it neither from system properties, as Metal does, nor from the
 * desktop.
 */
public final class FontSize {
    /** The system property that has it, in pixels. */
    public static final String PROPERTY = "panewalk.fontSize";

    private FontSize() {}

    /** Sizes the fonts of the current look, once. */
    public static void apply() {
        UIDefaults defaults = UIManager.getLookAndFeelDefaults();
        if (defaults.putIfAbsent(PROPERTY, true) != null) {
            return;
        }
        float wanted = Integer.getInteger(PROPERTY);
        // Nimbus and its kin derive the rest from this one.
        if (defaults.get("defaultFont") instanceof Font font) {
            defaults.put("defaultFont", new FontUIResource(font.deriveFont(wanted)));
        } else if (defaults.get("Label.font") instanceof Font font &&
                   Math.abs(font.getSize2D() - wanted) > 1) {
            scale(defaults, wanted / font.getSize2D());
        }
    }

    private static void scale(UIDefaults defaults, float factor) {
        Map<Object, Object> scaled = new HashMap<>();
        for (Object key : List.of(defaults.keySet().toArray())) {
            // Reading any other value may load a class or an image.
            if (key.toString().matches(".*[fF]ont") && defaults.get(key) instanceof Font font) {
                scaled.put(key, new FontUIResource(font.deriveFont(font.getSize2D() * factor)));
            }
        }
        defaults.putAll(scaled);
    }
}
