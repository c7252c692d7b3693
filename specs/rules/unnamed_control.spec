// A button has no name, label or tooltip, so a screen reader has nothing to say about it.
warning unnamed_control 'buttons have a name' {
  // Those of one window are one finding.
  forall control c per c.window
  where (c.role == 'button' or c.role == 'togglebutton' or c.role == 'checkbox' or c.role == 'radio')
    and c.showing and not c.stock
    // The arrow that GTK adds to a toolbar that is too short.
    and not (c.class == 'GtkToggleButton' and c.parent.class == 'GtkToolbar')
    // There it is a part of a larger control.
    and not c.path matches '/(combobox|spinbutton|scrollbar|table|entry)/':
      c.name != '' or c.label != '' or c.tooltip != '' or c.parent.tooltip != ''
      or (exists label inner: inner partof c and inner.name != '')
      or ((c.role == 'button' or c.role == 'togglebutton') and c.parent.role == 'panel' and c.parent.descendants <= 3
        and exists entry e: e partof c.parent);

  // An entry with a button, to browse or to pick a date, is built in one place and used in many windows.
  forall control c per c.parent.class
  where c.parent.descendants <= 3 and c.parent.role == 'panel' and (c.role == 'button' or c.role == 'togglebutton')
    and c.showing and not c.stock
    and not c.path matches '/(combobox|spinbutton|table|entry)/' and (exists entry e: e partof c.parent):
      c.name != '' or c.label != '' or c.tooltip != '' or c.parent.tooltip != ''
      or exists label inner: inner partof c and inner.name != '';
}
