// Ink is cut off, and no scrolling brings it into view. Texts that one widget cuts are one finding.
rule cropped_text 'text is not cut off' {
  forall text t per t.clipper
  where not t.stock and not t.elided
    // These show the user's data through an opening that the user can move or widen.
    and not t.path matches '/(entry|spinbutton|table|canvas)/'
    // A progress bar can draw its text in two halves, each with its own clip.
    and not '/progressbar/' textsubstring t.path:
      t.lost <= 2;  // up to this much, a letter loses only its rim
}
