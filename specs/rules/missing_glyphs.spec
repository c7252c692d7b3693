// One of the program's own texts has a character that no font can draw, so a box is drawn in its place.
rule missing_glyphs 'every character has a glyph' {
  forall text t
  where not t.stock
    // These show the user's data, or lists such as that of all languages.
    and not t.path matches '/(entry|spinbutton|table|list|canvas|tooltip|statusbar)/'
    and not (exists combobox c: t partof c)
    and not (exists entry e: e.value != '' and e.value textsubstring t.full):
      t.missing_glyphs == 0;
}
