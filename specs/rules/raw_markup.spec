// Tags that were meant to format a text are shown as they are. A lone <b> is no proof: it can be a caption.
rule raw_markup 'markup is not shown as text' {
  forall text t
  where not t.stock
    // These show the user's data.
    and not t.path matches '/(entry|table|list|canvas|combobox)/'
    and not (exists entry e: '<' textsubstring e.value and e.value textsubstring t.full):
      not '<' textsubstring t.full
      or not t.full matches '<(span|a|font) +[a-z_]+ *=|\S</(span|markup|html)>|<(big|small|tt|sub|sup|b|i|u|s)>.+</\3>';

  // A caption was escaped once too often. One that ends in an entity, or has the bare sign too, is about entities.
  forall text t
  where not t.stock and not t.path matches '/(entry|table|list|canvas|combobox)/'
    and not (exists entry e: '&' textsubstring e.value and e.value textsubstring t.full):
      not '&' textsubstring t.full
      or not t.full matches '^[^&<>]*&(amp|lt|gt|quot|apos|#39); ?\pL';
}
