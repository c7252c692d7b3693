// A caption is shortened with an ellipsis, and no tooltip has the rest.
warning elided_label 'captions are shown in full' {
  forall text t
  where not t.stock
    // These show names and messages of any length.
    and not t.path matches '/(entry|table|list|canvas|combobox|statusbar|popup|tab/$)'
    // A main window that draws its own title is named after its document.
    and not (t.window.role == 'window' and t.full textsubstring t.window.name)
    and not (exists tab handle: t partof handle and t over handle)
    and not (exists widget w: t partof w and w.tooltip != ''):
      not t.elided;
}
