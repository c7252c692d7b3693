// Text can hardly be told from its background. WCAG asks for 4.5, which the dimmed captions of common themes
// do not reach; below 2 a text is hard to read for everybody. Texts of one colour are one finding.
warning low_contrast 'text stands out from its background' {
  forall text t per t.color
  where t.string != '' and not t.stock and t.widget.enabled and t.has_contrast
    // The colours of a document belong to the user, and a row can be dimmed to say that it is disabled.
    and not t.path matches '/(entry|canvas|table)/':
      t.contrast >= 2;
}
