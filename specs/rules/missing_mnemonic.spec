// A menu or an item has no underlined letter, though its neighbours do.
warning missing_mnemonic 'menus and their items have mnemonics' {
  forall menu m
  where m.name != '' and not m.stock and m.parent.role == 'menubar'
    // The toolkit names the application menu after the program.
    and not m.name textsubstring m.window.name
    and (exists menu other: other.parent == m.parent and other.mnemonic != ''):
      m.mnemonic != '';

  // Radio items, file names, and several items without one, are mostly a list of files or windows.
  forall menuitem item
  where item.name != '' and not item.stock and not item.exclusive
    and not item.name matches '/\S|\w\.\w' and not (exists tab page: page.name == item.name)
    and not (exists window w: item.name textsubstring w.name)
    and count(menuitem other: other.parent == item.parent and other.mnemonic != '') >= 2
    and not (exists menuitem other: other.parent == item.parent and other != item and other.mnemonic == ''):
      item.mnemonic != '';
}
