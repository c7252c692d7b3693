// The middle of a control lies beyond the edge of its window, and no scrolling brings it into view.
rule control_outside_window 'controls are inside their window' {
  forall control c per c.window
  where not c.stock
    // A toolkit gives a control that it has not placed a box of one pixel, or one far away.
    and c.width > 1 and c.height > 1 and c.x > -10000 and c.y > -10000
    // Qt keeps a dock that is behind a tab beyond the top left corner.
    and not (c.right <= c.window.x and c.bottom <= c.window.y)
    // Menus and tab strips scroll by arrows of their own, and a toolbar has a menu for what does not fit.
    and c.role != 'tab' and not c.path matches '/(popup|table|toolbar)/|/tab/button/$'
    // Whoever resizes a window can squeeze its panes to nothing, and can undo that.
    and not (c.window.resized and '/splitpane/' textsubstring c.path):
      c.window encloses c
      or ((c.scrollable_x or (c.x + c.width / 2 >= c.window.x and c.x + c.width / 2 <= c.window.right))
        and (c.scrollable_y or (c.y + c.height / 2 >= c.window.y and c.y + c.height / 2 <= c.window.bottom)));
}
