// A caption with one letter underlined. The line can lie inside the text's box, so it is placed by the baseline.
HotKey = {
  variables { text caption; line underline; }
  properties { X = caption.x; Y = caption.y; WIDTH = caption.width; HEIGHT = caption.height; caption = caption.string; }
  constraints {
    underline.y1 == underline.y2 and underline.width >= 2 and underline.width <= caption.height;
    underline.y >= caption.baseline - 1 and underline.y <= caption.bottom + 2;
    underline.x >= caption.x - 1 and underline.right <= caption.right + 1;
  }
}
