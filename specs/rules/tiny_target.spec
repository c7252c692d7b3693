// A control is too small to hit with the pointer.
warning tiny_target 'controls are large enough to hit' {
  forall control c
  where c.showing and c.enabled and not c.stock and c.width > 1 and c.height > 1 and c.role != 'slider'
    // An editor takes whatever room is left.
    and not c.multiline
    // There it is a part of a larger control.
    and not c.path matches '/(combobox|spinbutton|scrollbar|table|entry)/.':
      c.width >= 14 and c.height >= 14;
}
