package panewalk.swing;

import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.util.HashMap;
import java.util.Map;
import javax.swing.KeyStroke;

/** Keys by the names that steps use, which are those of X. */
final class Keys {
    /** From the names in a KeyStroke's text. */
    private static final Map<String, String> NAMES = new HashMap<>();

    static {
        String pairs =
            "ENTER=Return ESCAPE=Escape TAB=Tab SPACE=space BACK_SPACE=BackSpace DELETE=Delete "
            + "INSERT=Insert HOME=Home END=End PAGE_UP=Page_Up PAGE_DOWN=Page_Down LEFT=Left RIGHT=Right "
            + "UP=Up DOWN=Down COMMA=comma PERIOD=period SLASH=slash BACK_SLASH=backslash MINUS=minus "
            + "PLUS=plus EQUALS=equal SEMICOLON=semicolon QUOTE=apostrophe BACK_QUOTE=grave "
            + "OPEN_BRACKET=bracketleft CLOSE_BRACKET=bracketright ADD=KP_Add SUBTRACT=KP_Subtract "
            + "MULTIPLY=KP_Multiply DIVIDE=KP_Divide";
        for (String pair : pairs.split(" ")) {
            NAMES.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
        }
    }

    private Keys() {}

    /** The letter or digit of a key code, in lower case; or null. */
    static String mnemonic(int code) {
        // The code of a letter beyond ASCII is the letter itself, with a high bit set.
        int letter = code >= 0x01000000 ? code & 0xFFFFFF : code <= KeyEvent.VK_Z ? code : 0;
        return letter > 0 && Character.isLetterOrDigit(letter)
            ? Character.toString(Character.toLowerCase(letter))
            : null;
    }

    /** Null if there is no stroke, or its key has no name. */
    static String chord(KeyStroke stroke) {
        if (stroke == null) {
            return null;
        }
        int code = stroke.getKeyCode();
        String text = stroke.toString();
        String key = code >= KeyEvent.VK_F1 && code <= KeyEvent.VK_F12 ? "F" + (code - KeyEvent.VK_F1 + 1)
                     : code <= KeyEvent.VK_Z && mnemonic(code) != null
                         ? mnemonic(code)
                         : NAMES.get(text.substring(text.lastIndexOf(' ') + 1));
        int held = stroke.getModifiers();
        return key == null ? null
                           : ((held & InputEvent.CTRL_DOWN_MASK) != 0 ? "ctrl+" : "") +
                                 ((held & InputEvent.ALT_DOWN_MASK) != 0 ? "alt+" : "") +
                                 ((held & InputEvent.SHIFT_DOWN_MASK) != 0 ? "shift+" : "") +
                                 ((held & InputEvent.META_DOWN_MASK) != 0 ? "meta+" : "") + key;
    }
}
