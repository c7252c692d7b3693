package panewalk.swing;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JToggleButton;
import javax.swing.JTree;
import javax.swing.SwingUtilities;
import javax.swing.plaf.basic.ComboPopup;
import javax.swing.table.JTableHeader;
import javax.swing.table.TableColumn;
import javax.swing.tree.TreePath;

/**
 * The cells, items, headers and tabs that a component draws. They are no components: a renderer is set to
 * each in turn, as it is for painting it. Only the rows in view are read.
 */
final class Rows {
    private static final int MAX_COLUMNS = 256;

    private final Tree tree;
    private final Node whole;
    private final Point origin;
    /** In the component's own coordinates. */
    private final Rectangle view;

    private Rows(Tree tree, JComponent component, Node whole) {
        this.tree = tree;
        this.whole = whole;
        origin = tree.boxOf(component).getLocation();
        view = component.getVisibleRect();
    }

    static void add(Tree tree, Component component, Node node) {
        if (component instanceof JTable table) {
            new Rows(tree, table, node).addCells(table);
        } else if (component instanceof JTree outline) {
            new Rows(tree, outline, node).addBranches(outline);
        } else if (component instanceof JList<?> list) {
            new Rows(tree, list, node).addItems(list);
        } else if (component instanceof JTableHeader header) {
            new Rows(tree, header, node).addHeaders(header);
        }
    }

    private Node addPart(Role role, Rectangle area, int row, int column, Component renderer) {
        Rectangle box = new Rectangle(origin.x + area.x, origin.y + area.y, area.width, area.height);
        Node part = tree.add(whole.part(role, box, (long)row * MAX_COLUMNS + column));
        part.traits = Node.PART;
        part.row = row;
        part.column = column;
        if (renderer != null) {
            part.name = Captions.shownBy(renderer);
            part.className = Roles.className(renderer);
        }
        if (renderer instanceof JToggleButton toggle) {
            part.set(Node.CHECKABLE, true);
            part.set(Node.CHECKED, toggle.isSelected());
        }
        return part;
    }

    private void addCells(JTable table) {
        whole.rows = table.getRowCount();
        int columns = Math.min(table.getColumnCount(), MAX_COLUMNS);
        int first = view.isEmpty() ? -1 : table.rowAtPoint(view.getLocation());
        for (int row = first; row >= 0 && row < whole.rows; row++) {
            if (table.getCellRect(row, 0, true).y >= view.y + view.height) {
                break;
            }
            for (int column = 0; column < columns; column++) {
                Rectangle area = table.getCellRect(row, column, false);
                if (area.width > 0 && area.x < view.x + view.width && area.x + area.width > view.x) {
                    Node cell =
                        addPart(Role.CELL, area, row, column,
                                table.prepareRenderer(table.getCellRenderer(row, column), row, column));
                    cell.set(Node.SELECTED, table.isCellSelected(row, column));
                    cell.set(Node.EDITABLE, table.isCellEditable(row, column));
                }
            }
        }
    }

    private void addHeaders(JTableHeader header) {
        for (int i = 0; i < Math.min(header.getColumnModel().getColumnCount(), MAX_COLUMNS); i++) {
            TableColumn column = header.getColumnModel().getColumn(i);
            if (column.getWidth() > 0) {
                var renderer = column.getHeaderRenderer() != null ? column.getHeaderRenderer()
                                                                  : header.getDefaultRenderer();
                addPart(Role.HEADER, header.getHeaderRect(i), 0, i,
                        renderer.getTableCellRendererComponent(header.getTable(), column.getHeaderValue(),
                                                               false, false, -1, i));
            }
        }
    }

    private void addBranches(JTree outline) {
        whole.rows = outline.getRowCount();
        int first = view.isEmpty() ? -1 : outline.getClosestRowForLocation(view.x, view.y);
        for (int row = first; row >= 0 && row < whole.rows; row++) {
            Rectangle area = outline.getRowBounds(row);
            if (area.y >= view.y + view.height) {
                break;
            }
            TreePath path = outline.getPathForRow(row);
            boolean isLeaf = outline.getModel().isLeaf(path.getLastPathComponent());
            boolean selected = outline.isRowSelected(row);
            boolean expanded = !isLeaf && outline.isExpanded(row);
            Node cell =
                addPart(Role.CELL, area, row, 0,
                        outline.getCellRenderer().getTreeCellRendererComponent(
                            outline, path.getLastPathComponent(), selected, expanded, isLeaf, row, false));
            cell.set(Node.SELECTED, selected);
            cell.set(Node.EXPANDABLE, !isLeaf);
            cell.set(Node.EXPANDED, expanded);
        }
    }

    private <T> void addItems(JList<T> list) {
        whole.rows = list.getModel().getSize();
        boolean isChoice = SwingUtilities.getAncestorOfClass(ComboPopup.class, list) != null;
        int first = view.isEmpty() ? -1 : list.getFirstVisibleIndex();
        int last = list.getLastVisibleIndex();
        for (int i = first; i >= 0 && i <= last; i++) {
            Rectangle area = list.getCellBounds(i, i);
            if (area.intersects(view)) {
                boolean selected = list.isSelectedIndex(i);
                Component renderer = list.getCellRenderer().getListCellRendererComponent(
                    list, list.getModel().getElementAt(i), i, selected, false);
                Node item = addPart(isChoice ? Role.MENUITEM : Role.LISTITEM, area, i, 0, renderer);
                item.set(Node.SELECTED, selected);
                item.set(Node.EXCLUSIVE, isChoice);
            }
        }
    }

    /** The text of a combo box's choice. */
    static <T> String choiceOf(JComboBox<T> combo) {
        if (combo.isEditable()) {
            return Captions.shownBy(combo.getEditor().getEditorComponent());
        }
        if (combo.getSelectedItem() == null) {
            return null;
        }
        if (!(Popups.listOf(combo) instanceof ComboPopup popup)) {
            return combo.getSelectedItem().toString();
        }
        @SuppressWarnings("unchecked")
        var renderer = (javax.swing.ListCellRenderer<Object>)combo.getRenderer();
        return Captions.shownBy(renderer.getListCellRendererComponent(
            popup.getList(), combo.getSelectedItem(), -1, false, false));
    }

    static Node tab(JTabbedPane tabs, int index, Node list) {
        Rectangle area = tabs.getBoundsAt(index);
        Rectangle box = area == null ? new Rectangle() : new Rectangle(area);
        box.translate(list.box.x, list.box.y);
        Node tab = list.part(Role.TAB, box, index);
        Component handle = tabs.getTabComponentAt(index);
        String title = Captions.plain(tabs.getTitleAt(index));
        tab.name = handle != null && (title == null || title.isEmpty()) ? Captions.shownBy(handle) : title;
        tab.tooltip = Captions.plain(tabs.getToolTipTextAt(index));
        tab.mnemonic = Keys.mnemonic(tabs.getMnemonicAt(index));
        tab.className = list.className;
        tab.flags &= tabs.isEnabledAt(index) ? ~0 : ~Node.ENABLED;
        tab.set(Node.SELECTED, index == tabs.getSelectedIndex());
        tab.traits =
            tabs.getTabLayoutPolicy() == JTabbedPane.SCROLL_TAB_LAYOUT ? Node.PANS_X | Node.PANS_Y : 0;
        return tab;
    }
}
