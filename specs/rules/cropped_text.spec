// Ink is cut off, and no scrolling brings it into view. Texts that one widget cuts are one finding.
rule cropped_text 'text is not cut off' {
  (forall text t per t.clipper
  where not t.stock and not t.elided
    // These show the user's data through an opening that the user can move or widen.
    and not t.path matches '/(entry|spinbutton|table|canvas)/'
    // A progress bar can draw its text in two halves, each with its own clip.
    and not '/progressbar/' textsubstring t.path
    // It is all but scrolled out of view, and is judged when it can be seen.
    and not (t.scrollable_y and t.visible_ink.height < 3)
    // A window's least size leaves no room for the lines that a label gains as it narrows.
    and not (t.window.resized and t.widget.role == 'label' and t.widget.multiline)
    // Whoever resizes a window can squeeze its panes to nothing, and can undo that.
    and not (t.window.resized and '/splitpane/' textsubstring t.path):
      t.lost <= 2)  // up to this much, a letter loses only its rim

  // A caption that is cut off altogether leaves no shape. In a menu bar nobody expects to scroll to it.
  and forall menu m per m.clipper
  where not m.stock and m.name != '' and m.width > 1 and m.parent.role == 'menubar'
    // Otherwise it is a matter for control_outside_window.
    and m.window encloses m
    and not (m.window.resized and '/splitpane/' textsubstring m.path):
      m.x + m.width / 2 >= m.clipper.x and m.x + m.width / 2 <= m.clipper.right;

  // A caption has outgrown its place, and runs under the control beside it.
  forall text t, control c
  where t.string != t.full and not t.elided and not t.stock and t.widget.role == 'label'
    and c.parent == t.widget.parent and c.order > t.widget.order and c.showing
    // Otherwise it ends at an edge of its own, which is judged above.
    and t.lost <= 2
    // The editor of a cell has only that cell's room.
    and not '/table/' textsubstring t.path
    // This container is made to float things over others.
    and c.parent.class != 'GtkOverlay':
      not c.visible over t.ink
      or overlap(c.visible, t.ink).width < 6 or overlap(c.visible, t.ink).height < t.ink.height / 2;
}
