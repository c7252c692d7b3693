// A caption is shortened with an ellipsis, and no tooltip has the rest.
warning elided_label 'captions are shown in full' {
  forall text t
  where not t.stock
    // These show names and messages of any length.
    and not t.path matches '/(entry|table|list|canvas|combobox|statusbar|popup|tab/$)'
    // So does the title of a window that draws its own.
    and not (t.elided and t.widget.role == 'label' and (exists panel bar: t partof bar and bar.class matches 'HeaderBar$'))
    and not (exists tab handle: t partof handle and t over handle)
    and not (exists widget w: t partof w and w.tooltip != ''):
      not t.elided;
}
