package panewalk.swing;

import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.Frame;
import java.awt.Label;
import java.awt.TextComponent;
import java.awt.Window;
import java.io.IOException;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.accessibility.AccessibleContext;
import javax.swing.AbstractButton;
import javax.swing.Action;
import javax.swing.JComponent;
import javax.swing.JInternalFrame;
import javax.swing.JLabel;
import javax.swing.JToolTip;
import javax.swing.border.Border;
import javax.swing.border.CompoundBorder;
import javax.swing.border.TitledBorder;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.text.BadLocationException;
import javax.swing.text.JTextComponent;
import javax.swing.text.html.parser.DTD;
import javax.swing.text.html.parser.Entity;
import javax.swing.text.html.parser.ParserDelegator;
import panewalk.agent.Message;

/** The texts by which a component goes. They are those that its accessible context would give. */
final class Captions {
    private static final Pattern UNSHOWN = Pattern.compile("(?is)<(head|style)\\b.*?</\\1>|<!--.*?-->");
    private static final Pattern BREAK = Pattern.compile("(?i)</?(br|p|div|li|td|h\\d)\\b[^>]*>");
    private static final Pattern TAG = Pattern.compile("</?[a-zA-Z][^>]*>");
    private static final Pattern ENTITY = Pattern.compile("&(#\\d{1,6}|#[xX]\\p{XDigit}{1,5}|\\w+);");
    private static final Pattern SPACES = Pattern.compile("[\\s\\u00A0]+");
    /** The names that Swing gives to the parts of its own widgets, and names that hold an address. */
    private static final Pattern NO_ID = Pattern.compile(
        "(null|OptionPane|Spinner|ComboBox|Table|TableHeader|Tree|List|ScrollBar|SplitPane|SplitPaneDivider"
        + "|TabbedPane|InternalFrame|InternalFrameTitlePane|FileChooser|GTKFileChooser|ColorChooser"
        + "|ArrowButton)\\.\\w+|###.*|.*@\\p{XDigit}{5,}.*");

    private Captions() {}

    static void describe(Component component, Node node) {
        node.className = Stock.isFileChooser(component) ? "JFileChooser" : Roles.className(component);
        // AWT makes up a name, with a serial number, for a component that is asked for one.
        String id = (Boolean)Internals.get(Internals.IS_NAMED, component) ? component.getName() : null;
        node.id = id == null || NO_ID.matcher(id).matches() ? null : id;
        // A window's title and content change. A class of the program's own says which window it is.
        if (node.id == null && component instanceof Window &&
            !node.className.matches("J?(Frame|Dialog|Window)") &&
            component.getClass().getClassLoader() != null) {
            node.id = node.className;
        }

        AccessibleContext context = Roles.context(component);
        if (context != null) {
            node.name = Roles.hasOwnContext(component)
                            ? context.getAccessibleName()
                            : (String)Internals.get(Internals.ACCESSIBLE_NAME, context);
            node.tooltip = (String)Internals.get(Internals.ACCESSIBLE_DESCRIPTION, context);
        }
        if (component instanceof JComponent swing) {
            describeSwing(swing, node);
        }
        node.name = plain(node.name != null ? node.name : captionOf(component));
    }

    private static void describeSwing(JComponent component, Node node) {
        if (node.name == null && component.getClientProperty(AccessibleContext.ACCESSIBLE_NAME_PROPERTY)
                                         instanceof String name) {
            node.name = name;
        }
        node.tooltip = plain(component.getToolTipText() != null ? component.getToolTipText() : node.tooltip);
        if (component.getClientProperty("labeledBy") instanceof JLabel caption) {
            node.label = plain(caption.getText());
            node.mnemonic = Keys.mnemonic(caption.getDisplayedMnemonic());
        }
        if (component instanceof AbstractButton button) {
            // An action brings its mnemonic along, also to a button that has no letter to underline.
            if (button.getMnemonic() != 0 && button.getText() != null && !button.getText().isEmpty()) {
                node.mnemonic = Keys.mnemonic(button.getMnemonic());
            }
            // A tool bar hides the names of its actions.
            if (node.label == null && button.getHideActionText() && button.getAction() != null &&
                button.getAction().getValue(Action.NAME) instanceof String name) {
                node.label = plain(name);
            }
        }
    }

    private static String captionOf(Component component) {
        if (component instanceof AbstractButton button) {
            return button.getText();
        } else if (component instanceof JLabel label) {
            return label.getText();
        } else if (component instanceof JToolTip tip) {
            return tip.getTipText();
        } else if (component instanceof JInternalFrame frame) {
            return frame.getTitle();
        } else if (component instanceof JComponent swing) {
            return titleOf(swing.getBorder());
        } else if (component instanceof Frame frame) {
            return frame.getTitle();
        } else if (component instanceof Dialog dialog) {
            return dialog.getTitle();
        } else if (component instanceof Button button) {
            return button.getLabel();
        } else if (component instanceof Checkbox box) {
            return box.getLabel();
        }
        return component instanceof Label label ? label.getText() : null;
    }

    private static String titleOf(Border border) {
        if (border instanceof CompoundBorder both) {
            String outer = titleOf(both.getOutsideBorder());
            return outer != null ? outer : titleOf(both.getInsideBorder());
        }
        return border instanceof TitledBorder titled ? titled.getTitle() : null;
    }

    /** The start of what an entry holds. */
    static String contentOf(Component entry) {
        if (entry instanceof JTextComponent text) {
            try {
                return text.getText(0, Math.min(text.getDocument().getLength(), Message.MAX_TEXT));
            } catch (BadLocationException changedMeanwhile) {
                return null;
            }
        }
        return entry instanceof TextComponent text ? text.getText() : null;
    }

    /** All the text in a renderer. */
    static String shownBy(Component component) {
        StringJoiner all = new StringJoiner(" ");
        String own = component instanceof JTextComponent ? contentOf(component) : plain(captionOf(component));
        if (own != null && !own.isEmpty()) {
            all.add(own);
        }
        for (Component child :
             component instanceof Container holder ? holder.getComponents() : new Component[0]) {
            String inner = child.isVisible() ? shownBy(child) : "";
            if (!inner.isEmpty()) {
                all.add(inner);
            }
        }
        return all.toString();
    }

    /** Without its HTML. Null stays null. */
    static String plain(String text) {
        if (!BasicHTML.isHTMLString(text)) {
            return text;
        }
        String bare =
            TAG.matcher(BREAK.matcher(UNSHOWN.matcher(text).replaceAll("")).replaceAll(" ")).replaceAll("");
        return SPACES.matcher(ENTITY.matcher(bare).replaceAll(Captions::decode)).replaceAll(" ").strip();
    }

    private static String decode(MatchResult entity) {
        String name = entity.group(1);
        if (name.startsWith("#")) {
            int code = Integer.decode(name.replaceFirst("#[xX]", "0x").replaceFirst("#0*(?=.)", ""));
            return Matcher.quoteReplacement(Character.toString(code));
        }
        try {
            // Swing's table of entities is filled by the first parser.
            new ParserDelegator();
            Entity known = DTD.getDTD("html32").getEntity(name);
            return Matcher.quoteReplacement(known == null ? entity.group() : known.getString());
        } catch (IOException noTable) {
            return entity.group();
        }
    }
}
