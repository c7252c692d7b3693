// A menu or an item has no underlined letter, though its neighbours do.
warning missing_mnemonic 'menus and their items have mnemonics' {
  forall menu m
  where m.name != '' and not m.stock and m.parent.role == 'menubar'
    and (exists menu other: other.parent == m.parent and other.mnemonic != ''):
      m.mnemonic != '';

  // Radio items, and several items without one, are mostly a list of files or windows.
  forall menuitem item
  where item.name != '' and not item.stock and not item.exclusive
    and count(menuitem other: other.parent == item.parent and other.mnemonic != '') >= 2
    and not (exists menuitem other: other.parent == item.parent and other != item and other.mnemonic == ''):
      item.mnemonic != '';
}
