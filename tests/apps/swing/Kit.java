import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Container;
import java.awt.FlowLayout;
import java.awt.event.KeyEvent;
import javax.swing.AbstractButton;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JPanel;

/** What the test programs share. In a caption, _ comes before the mnemonic. */
final class Kit {
    private Kit() {}

    static <T extends AbstractButton> T add(Container parent, T button, String caption, Runnable action) {
        button.setText(caption.replace("_", ""));
        if (caption.contains("_")) {
            button.setMnemonic(mnemonicOf(caption));
        }
        if (action != null) {
            button.addActionListener(event -> action.run());
        }
        parent.add(button);
        return button;
    }

    static JButton button(Container parent, String caption, Runnable action) {
        return add(parent, new JButton(), caption, action);
    }

    private static int mnemonicOf(String caption) {
        return KeyEvent.getExtendedKeyCodeForChar(caption.charAt(caption.indexOf('_') + 1));
    }

    static JPanel row(Container column) {
        JPanel row = new JPanel(new FlowLayout(FlowLayout.LEADING));
        column.add(row);
        return row;
    }

    static <T extends Component> T labelled(Container column, String caption, T control) {
        JLabel label = new JLabel(caption.replace("_", ""));
        label.setDisplayedMnemonic(mnemonicOf(caption));
        label.setLabelFor(control);
        JPanel row = row(column);
        row.add(label);
        row.add(control);
        return control;
    }

    static <T extends JComponent> T named(String name, T component) {
        component.getAccessibleContext().setAccessibleName(name);
        return component;
    }

    static Box column() {
        Box column = Box.createVerticalBox();
        column.setBorder(BorderFactory.createEmptyBorder(6, 6, 6, 6));
        return column;
    }

    static void show(JFrame frame, Component body, JLabel status) {
        status.setBorder(BorderFactory.createEmptyBorder(6, 6, 6, 6));
        frame.add(body);
        frame.add(status, BorderLayout.SOUTH);
        frame.setDefaultCloseOperation(JFrame.DISPOSE_ON_CLOSE);
        frame.pack();
        frame.setVisible(true);
    }
}
