// Two texts are printed on top of each other, and both can be seen.
rule overlapping_text 'texts are not printed over each other' {
  forall text a, b where a.order < b.order and a.layer == b.layer and not a.stock and not b.stock:
    not a.visible_ink over b.visible_ink
    // Neighbours touch: a slanted letter leans over, and a descender reaches the next line.
    or overlap(a.visible_ink, b.visible_ink).width < 4
    or overlap(a.visible_ink, b.visible_ink).height < max(3, min(a.ink.height, b.ink.height) / 3)
    // A shadow, or a text that is drawn twice.
    or (a.full == b.full and abs(a.x - b.x) <= 2 and abs(a.y - b.y) <= 2)
    // A document or a drawing belongs to the user.
    or (a.path matches '/(entry|canvas)/' and b.path matches '/(entry|canvas)/' and a.widget == b.widget)
    // A watermark.
    or (a.has_contrast and a.contrast < 1.5)
    // The lines of a slanted label have upright boxes, which meet though the lines do not.
    or (a.widget == b.widget and a.path matches '/label/$' and a over b)
    // One floats over a view that the user can scroll.
    or a.scrollable_x != b.scrollable_x or a.scrollable_y != b.scrollable_y
    // The later one has a background of its own.
    or exists shape s: s.order > a.order and s.order < b.order
      and s.visible over overlap(a.visible_ink, b.visible_ink)
      and (s.kind == 'image' or (s.filled and s.kind != 'text'));
}
