Glyphs = {
  variables { text mapped, laid; }
  constraints { mapped.string == 'mapped' and laid.string == 'laid out' and mapped above laid; }
}

// In a window of its own, under the menu that opened it.
Shortcut = {
  variables { menuitem last; }
  constraints {
    last.accelerator == 'ctrl+shift+Page_Up' and last.parent.xid != 0 and last.parent.parent.name == 'More';
  }
}

ShortenedCell = {
  variables { text notes; }
  constraints {
    notes.elided and notes.full == 'a tree with a very long description' and notes.string matches '^a tree[a-z ]*$';
    notes.widget.role == 'cell' and notes.widget.column == 1;
  }
}

Sorted = {
  variables { cell ash, oak; }
  constraints { ash.name == 'Ash' and oak.name == 'Oak' and ash above oak; }
}

StockDialog = {
  variables { button cancel; }
  constraints { cancel.name == 'Cancel' and cancel.stock and cancel.dismisses and cancel.window.modal; }
}
