import java.awt.Button;
import java.awt.CheckboxMenuItem;
import java.awt.Color;
import java.awt.ComponentOrientation;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Menu;
import java.awt.MenuBar;
import java.awt.MenuItem;
import java.awt.Panel;
import java.awt.PopupMenu;
import java.awt.TextField;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.stream.IntStream;
import javax.swing.Box;
import javax.swing.JColorChooser;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JDesktopPane;
import javax.swing.JFileChooser;
import javax.swing.JFrame;
import javax.swing.JInternalFrame;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import javax.swing.JPasswordField;
import javax.swing.JScrollPane;
import javax.swing.JSlider;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.JTree;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import javax.swing.SwingWorker;

/** What Swing has that the conformance program does not use, a page for each kind. */
public final class Gallery {
    private static final long WORK_NANOS = 150_000_000;

    private final JFrame frame = new JFrame("Gallery");
    private final JLabel status = new JLabel("Ready");

    private JComponent texts() {
        Box page = Kit.column();
        Kit.row(page).add(new JLabel("<html>Bold <b>&amp;</b> pl&auml;&#x69;n</html>"));
        Kit.labelled(page, "_Secret", new JPasswordField("abc", 8));
        Kit.row(page).add(Kit.named("Glyphs", new JPanel() {
            @Override
            public Dimension getPreferredSize() {
                return new Dimension(200, 40);
            }

            @Override
            protected void paintComponent(Graphics graphics) {
                Graphics2D pen = (Graphics2D)graphics;
                char[] text = "..laid out..".toCharArray();
                pen.setColor(Color.BLACK);
                pen.drawGlyphVector(pen.getFont().createGlyphVector(pen.getFontRenderContext(), "mapped"), 0,
                                    15);
                pen.drawGlyphVector(
                    pen.getFont().layoutGlyphVector(pen.getFontRenderContext(), text, 2, 10, 0), 0, 35);
            }
        }));
        JTextArea arabic = new JTextArea("صباح الخير\nمساء النور يا صديقي", 3, 20);
        arabic.setComponentOrientation(ComponentOrientation.RIGHT_TO_LEFT);
        page.add(new JScrollPane(arabic));
        return page;
    }

    private static JComponent rows() {
        Box page = Box.createHorizontalBox();
        Object[][] cells = {{"Oak", "a tree with a very long description"}, {"Ash", "short"}};
        JTable table = Kit.named("Trees", new JTable(cells, new Object[] {"Name", "Notes"}));
        table.setAutoCreateRowSorter(true);
        table.setPreferredScrollableViewportSize(new Dimension(160, 140));
        page.add(new JScrollPane(table));
        page.add(new JScrollPane(new JTree()));
        Object[] items = IntStream.rangeClosed(1, 300).mapToObj(number -> "Item " + number).toArray();
        page.add(new JScrollPane(Kit.named("Items", new JList<>(items))));
        return page;
    }

    private void work() {
        new SwingWorker<Void, Void>() {
            @Override
            protected Void doInBackground() {
                for (long start = System.nanoTime(); System.nanoTime() - start < WORK_NANOS;) {
                    Thread.onSpinWait();
                }
                return null;
            }

            @Override
            protected void done() {
                status.setText("worked");
            }
        }.execute();
    }

    private void choose() {
        JFileChooser chooser = new JFileChooser();
        if (chooser.showOpenDialog(frame) == JFileChooser.APPROVE_OPTION) {
            status.setText("opened " + chooser.getSelectedFile().getName());
        }
    }

    private JComponent controls() {
        Box page = Kit.column();
        Kit.labelled(page, "_Town", new JComboBox<>(new String[] {"Oslo", "Bern"})).setEditable(true);
        Kit.labelled(page, "_Volume", new JSlider(0, 1000, 100));
        JPanel row = Kit.row(page);
        Kit.button(row, "Work", this::work);
        Kit.button(row, "Open", this::choose);
        Kit.button(row, "Colour", () -> JColorChooser.showDialog(frame, "Colours", Color.RED));
        Kit.button(row, "Count", null).addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                status.setText("count " + event.getClickCount());
            }
        });
        JPanel wide = new JPanel();
        for (int i = 1; i <= 12; i++) {
            String caption = "Wide " + i;
            Kit.button(wide, caption, () -> status.setText(caption + " pressed"));
        }
        JScrollPane strip = new JScrollPane(wide, JScrollPane.VERTICAL_SCROLLBAR_ALWAYS,
                                            JScrollPane.HORIZONTAL_SCROLLBAR_ALWAYS);
        strip.setPreferredSize(new Dimension(200, 80));
        strip.getViewport().addChangeListener(event -> {
            if (strip.getViewport().getViewPosition().x > 0) {
                status.setText("scrolled sideways");
            }
        });
        page.add(Kit.named("Strip", strip));
        return page;
    }

    /** The upper frame lies over the middle of the lower one's button. */
    private JComponent frames() {
        JDesktopPane desktop = new JDesktopPane();
        for (String name : new String[] {"Upper", "Lower"}) {
            JInternalFrame inner = new JInternalFrame(name + " frame", true, true);
            Kit.button(inner, name, () -> status.setText(name + " pressed"));
            inner.setBounds(name.equals("Upper") ? 80 : 10, 10, 200, 120);
            inner.setVisible(true);
            desktop.add(inner);
        }
        return desktop;
    }

    private Panel heavyweights() {
        Panel page = new Panel();
        TextField field = new TextField(10);
        field.setName("old");
        Button button = new Button("Old button");
        button.addActionListener(event -> status.setText("old " + field.getText()));
        page.add(field);
        page.add(button);
        PopupMenu context = new PopupMenu();
        context.add(oldItem("Old context"));
        page.add(context);
        button.addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                if (event.isPopupTrigger()) {
                    context.show(button, event.getX(), event.getY());
                }
            }
        });
        return page;
    }

    private MenuItem oldItem(String caption) {
        MenuItem item = new MenuItem(caption);
        item.addActionListener(event -> status.setText(caption + " chosen"));
        return item;
    }

    private MenuBar oldMenus() {
        Menu inner = new Menu("Old inner");
        inner.add(oldItem("Old item"));
        Menu menu = new Menu("Old menu");
        menu.add(new CheckboxMenuItem("Old check", true));
        menu.addSeparator();
        menu.add(inner);
        MenuBar bar = new MenuBar();
        bar.add(menu);
        return bar;
    }

    /** Too long to fit into the window, so that it gets one of its own. */
    private JMenuBar menus() {
        JMenuBar bar = new JMenuBar();
        JMenu menu = Kit.add(bar, new JMenu(), "_Long", null);
        for (int i = 1; i <= 25; i++) {
            menu.add("Line " + i);
        }
        JMenu more = Kit.add(menu, new JMenu(), "More", null);
        Kit.add(more, new JMenuItem(), "Last", () -> status.setText("last"))
            .setAccelerator(KeyStroke.getKeyStroke("control shift PAGE_UP"));
        return bar;
    }

    private void show() {
        JTabbedPane tabs = new JTabbedPane();
        tabs.addTab("Texts", texts());
        tabs.addTab("Rows", rows());
        tabs.addTab("Controls", controls());
        tabs.addTab("Frames", frames());
        tabs.addTab("AWT", heavyweights());
        frame.setJMenuBar(menus());
        frame.setMenuBar(oldMenus());
        Kit.show(frame, tabs, status);
    }

    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(() -> new Gallery().show());
    }
}
