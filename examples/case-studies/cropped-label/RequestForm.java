import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.FlowLayout;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;

/** A form for a web request. Unless $REPAIRED is set, its labels have a width that suited a smaller font. */
public final class RequestForm {
    private static final Dimension FIXED_LABEL = new Dimension(42, 20);

    private final JFrame frame = new JFrame("Request");
    private final Box fields = Box.createVerticalBox();

    private void addField(String caption) {
        JTextField field = new JTextField(20);
        JLabel label = new JLabel(caption);
        label.setLabelFor(field);
        if (System.getenv("REPAIRED") == null) {
            label.setPreferredSize(FIXED_LABEL);
        }
        JPanel row = new JPanel(new FlowLayout(FlowLayout.TRAILING));
        row.add(label);
        row.add(field);
        fields.add(row);
    }

    private void showOptions() {
        addField("Cookie");
        frame.pack();
    }

    private void show() {
        JButton options = new JButton("Options");
        options.addActionListener(event -> {
            options.setEnabled(false);
            showOptions();
        });
        addField("URL");
        frame.add(fields);
        frame.add(options, BorderLayout.SOUTH);
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.pack();
        frame.setVisible(true);
    }

    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(() -> new RequestForm().show());
    }
}
