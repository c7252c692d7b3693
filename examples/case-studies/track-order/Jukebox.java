import java.awt.BorderLayout;
import java.util.Comparator;
import java.util.stream.IntStream;
import javax.swing.JButton;
import javax.swing.JFrame;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.SwingUtilities;
import javax.swing.table.DefaultTableModel;

/** Lists the tracks of an album by name. Unless $REPAIRED is set, it sorts them letter by letter. */
public final class Jukebox {
    private final DefaultTableModel tracks = new DefaultTableModel(new Object[] {"Name", "Album"}, 0);

    private static Comparator<String> order() {
        if (System.getenv("REPAIRED") == null) {
            return Comparator.naturalOrder();
        }
        return Comparator.comparingInt(name -> Integer.parseInt(name.replaceAll("\\D", "")));
    }

    private void loadAlbum() {
        tracks.setRowCount(0);
        IntStream.rangeClosed(1, 20)
            .mapToObj(number -> "Track" + number)
            .sorted(order())
            .forEach(name -> tracks.addRow(new Object[] {name, "Evening Songs"}));
    }

    private void show() {
        JButton load = new JButton("Load Album");
        load.addActionListener(event -> loadAlbum());
        JFrame frame = new JFrame("Jukebox");
        frame.add(load, BorderLayout.NORTH);
        frame.add(new JScrollPane(new JTable(tracks)));
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.pack();
        frame.setVisible(true);
    }

    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(() -> new Jukebox().show());
    }
}
