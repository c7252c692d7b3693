package panewalk.swing;

import java.awt.CheckboxMenuItem;
import java.awt.Component;
import java.awt.Frame;
import java.awt.Menu;
import java.awt.MenuItem;
import java.awt.MenuShortcut;
import java.awt.Rectangle;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.util.ArrayList;
import java.util.List;
import javax.swing.KeyStroke;
import sun.awt.AWTAccessor;
import sun.awt.X11.XBaseMenuWindow;
import sun.awt.X11.XPopupMenuPeer;

/** AWT's menus. They are no components: only their peers know where they are, and draw them. */
final class AwtMenus {
    /** A bar or an open menu. */
    private record Pane(XBaseMenuWindow peer, Node node, Window window) {}

    private final Tree tree;
    private final List<Pane> panes = new ArrayList<>();

    AwtMenus(Tree tree) {
        this.tree = tree;
    }

    void addBar(Frame frame, Node parent) {
        Object peer = AWTAccessor.getComponentAccessor().getPeer(frame);
        if (Internals.call(Internals.MENU_BAR, peer) instanceof XBaseMenuWindow bar) {
            addPane(bar, Role.MENUBAR, parent, frame);
        }
    }

    /** While one is open, it has the pointer. */
    void addContextMenu() {
        if (Internals.call(Internals.GRAB_WINDOW, null) instanceof XPopupMenuPeer menu) {
            Component at = (Component)Internals.get(Internals.PEER_TARGET, menu);
            while (at != null && !(at instanceof Window)) {
                at = at.getParent();
            }
            if (tree.windows().contains(at)) {
                addPane(menu, Role.POPUP, null, (Window)at);
            }
        }
    }

    private void addPane(XBaseMenuWindow peer, Role role, Node parent, Window window) {
        if (!(Boolean)Internals.call(Internals.PEER_SHOWS, peer)) {
            return;
        }
        Rectangle box =
            (Rectangle)Internals.call(Internals.TO_SCREEN, peer, new Rectangle(peer.getBounds().getSize()));
        Node node = tree.add(new Node(parent, role, box, role == Role.POPUP ? box : parent.box));
        node.handle = Tree.handleOf(peer);
        node.className = role == Role.POPUP ? "PopupMenu" : "MenuBar";
        node.xid = role == Role.POPUP ? (int)peer.getWindow() : 0;
        node.set(Node.ENABLED, window.isEnabled());
        node.set(Node.MODAL, role == Role.POPUP);
        panes.add(new Pane(peer, node, window));

        Object layout = Internals.call(Internals.MENU_LAYOUT, peer);
        for (Object item : (Object[])Internals.call(Internals.MENU_ITEMS, layout)) {
            Node child = addItem(item, node);
            child.set(Node.SELECTED, item == Internals.call(Internals.SELECTED_ITEM, peer));
            if (item == Internals.call(Internals.OPEN_SUBMENU, peer)) {
                addPane((XBaseMenuWindow)Internals.call(Internals.SUBMENU_PANE, item), Role.POPUP, child,
                        window);
            }
        }
    }

    private Node addItem(Object peer, Node pane) {
        MenuItem item = (MenuItem)Internals.call(Internals.ITEM_TARGET, peer);
        Rectangle box = new Rectangle((Rectangle)Internals.call(Internals.ITEM_BOX, peer));
        box.translate(pane.box.x, pane.box.y);
        Role role = "-".equals(item.getLabel()) ? Role.SEPARATOR
                    : item instanceof Menu      ? Role.MENU
                                                : Role.MENUITEM;
        Node node = tree.add(new Node(pane, role, box, pane.box));
        pane.unclipped.add(node);
        node.handle = Tree.handleOf(item);
        node.className = role == Role.MENU ? "Menu" : "MenuItem";
        node.name = role == Role.SEPARATOR ? null : item.getLabel();
        node.accelerator = chordOf(item.getShortcut());
        node.set(Node.ENABLED, pane.has(Node.ENABLED) && item.isEnabled());
        if (item instanceof CheckboxMenuItem check) {
            node.set(Node.CHECKABLE, true);
            node.set(Node.CHECKED, check.getState());
        }
        return node;
    }

    private static String chordOf(MenuShortcut shortcut) {
        if (shortcut == null) {
            return null;
        }
        int shift = shortcut.usesShiftModifier() ? InputEvent.SHIFT_DOWN_MASK : 0;
        return Keys.chord(KeyStroke.getKeyStroke(shortcut.getKey(), InputEvent.CTRL_DOWN_MASK | shift));
    }

    /** After the windows, since a frame's background reaches under its bar. */
    void paint(Marks marks) {
        for (Pane pane : panes) {
            Rectangle box = pane.node().box;
            Recorder recorder = new Recorder(tree, marks, pane.window());
            recorder.own(pane.node());
            recorder.translate(box.x, box.y);
            recorder.clipRect(0, 0, box.width, box.height);
            Snapshot.attempt(() -> Internals.call(Internals.PAINT_PEER, pane.peer(), recorder));
        }
    }
}
