// A window does not fit on the screen, so some of it is out of reach.
warning window_too_large 'windows fit on the screen' {
  forall window w where not w.stock: w.width <= screen.width and w.height <= screen.height;
  forall dialog d where not d.stock: d.width <= screen.width and d.height <= screen.height;
}
