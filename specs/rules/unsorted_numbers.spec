// A column is sorted character by character, so that Track10 comes before Track2.
warning unsorted_numbers 'numbered names are in numeric order' {
  forall cell a, b where b.row == a.row + 1 and a.column == b.column and a.parent == b.parent and not a.stock
    // Amounts, dates and times have orders of their own.
    and not a.name matches '\d[-.,:/]\d|(^|\s)-\d':
    not a.name charsmaller b.name or not b.name textsmaller a.name or stem(a.name) != stem(b.name)
    // It is not sorted by this column at all.
    or (exists cell c, d: c.parent == a.parent and c.column == a.column and stem(c.name) == stem(a.name)
      and d.parent == a.parent and d.column == a.column and stem(d.name) == stem(a.name)
      and d.row == c.row + 1 and d.name charsmaller c.name)
    // It is sorted downward: 10, 9.
    or not (exists cell c: c.parent == a.parent and c.column == a.column and stem(c.name) == stem(a.name)
      and ((c.row < a.row and c.name textsmaller a.name) or (c.row > b.row and b.name textsmaller c.name)))
    // Unless they number a name, a few figures are counts or sizes that fall in this order by chance.
    or (not a.name matches '^\pL\D*\d+(\D*|\.\w+)$'
      and count(cell c, d: c.parent == a.parent and c.column == a.column and stem(c.name) == stem(a.name)
        and d.parent == a.parent and d.column == a.column and d.row == c.row + 1 and c.name charsmaller d.name) < 6);
}
