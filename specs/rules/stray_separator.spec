// A menu starts or ends with a separator, or has two in a row.
warning stray_separator 'a separator stands between two items' {
  forall separator s
  where not s.stock and s.parent.role == 'popup'
    // A heading, and the dashed line by which a menu is torn off, belong at the top.
    and s.name == '' and not 'Tearoff' textsubstring s.class:
      s.order > s.parent.order + 1
      and s.order < s.parent.order + s.parent.descendants
      and not exists separator twin: twin.order == s.order + 1 and twin.parent == s.parent and twin leftaligned s;
}
