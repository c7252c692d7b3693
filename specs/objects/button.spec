// A frame with a caption in its middle.
Button = {
  variables { rectangle frame; text caption; }
  properties { X = frame.x; Y = frame.y; WIDTH = frame.width; HEIGHT = frame.height; caption = caption.string; }
  constraints {
    frame encloses caption and caption.string != '';
    frame hcentered caption within 16 and frame vcentered caption within 3;
    frame.height <= 3 * caption.height;
  }
}
