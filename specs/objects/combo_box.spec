// A frame with the current choice and, at its right end, an arrow: a triangle or a small icon.
ComboBox = {
  variables { rectangle frame; text choice; triangle arrow; image icon; }
  properties { X = frame.x; Y = frame.y; WIDTH = frame.width; HEIGHT = frame.height; choice = choice.string; }
  constraints {
    frame.height <= 3 * choice.height;
    (frame encloses (choice leftto arrow) and frame.right - arrow.right <= 20)
    or (frame encloses (choice leftto icon) and frame.right - icon.right <= 20 and icon.width <= 24);
  }
}
