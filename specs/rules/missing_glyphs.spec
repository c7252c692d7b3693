// One of the program's own texts has a character that no font can draw, so a box is drawn in its place.
rule missing_glyphs 'an installed font has every character' {
  forall text t per t.window
  where not t.stock
    // These show the user's data, or lists such as that of all languages.
    and not t.path matches '/(entry|spinbutton|table|list|canvas|tooltip|statusbar)/'
    // Every desktop has a font for emoji, though a container has none.
    and not t.full matches '[\x{2300}-\x{23FF}\x{2600}-\x{27BF}\x{2B00}-\x{2BFF}\x{1F000}-\x{1FAFF}]'
    and not (exists combobox c: t partof c)
    and not (exists entry e: e.value != '' and e.value textsubstring t.full):
      t.missing_glyphs == 0;
}
