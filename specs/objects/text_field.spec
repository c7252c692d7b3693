// A wide frame of one line. A text in it starts at one end; one in the middle would make it a button.
TextField = {
  variables { rectangle frame; }
  properties { X = frame.x; Y = frame.y; WIDTH = frame.width; HEIGHT = frame.height; }
  constraints {
    frame.height >= 16 and frame.height <= 48 and frame.width >= 3 * frame.height;
    count(text t: frame encloses t) <= 1;
    not exists text t: frame encloses t and t.x - frame.x > 12 and frame.right - t.right > 12;
  }
}
