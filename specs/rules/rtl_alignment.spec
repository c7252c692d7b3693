// Right-to-left text clings to the left edge of a widget that has much room on its right.
warning rtl_alignment 'right-to-left text starts at the right' {
  forall text t where t.rtl and not t.stock and t.widget.width > t.width + 60
    // A line number has no direction of its own.
    and t.full matches '\pL':
    t.local_x > 12
    or not (t.widget.role == 'entry'
      // One foreign name among left-to-right captions is rightly aligned with them.
      or (t.widget.role == 'label'
        and count(text u: u.window == t.window and u.rtl) > count(text u: u.window == t.window and not u.rtl)));
}
