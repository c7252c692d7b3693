// A small square with a caption on its right.
CheckBox = {
  variables { rectangle mark; text caption; }
  properties { caption = caption.string; mark = mark; }
  constraints {
    mark.width >= 8 and mark.width <= 32 and abs(mark.width - mark.height) <= 2;
    caption.x >= mark.right and caption.x <= mark.right + 16 and mark vcentered caption within 4;
  }
}
