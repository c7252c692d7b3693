// A long, narrow track with a shorter knob in it. Arrow buttons are not required: most themes have none.
HScrollBar = {
  variables { rectangle track, knob; }
  properties { X = track.x; Y = track.y; WIDTH = track.width; HEIGHT = track.height; knob = knob; }
  constraints {
    track.height >= 3 and track.height <= 24 and track.width >= 4 * track.height;
    track encloses knob and knob.width < track.width and knob.height >= 3 and knob.width >= knob.height;
  }
}

VScrollBar = {
  variables { rectangle track, knob; }
  properties { X = track.x; Y = track.y; WIDTH = track.width; HEIGHT = track.height; knob = knob; }
  constraints {
    track.width >= 3 and track.width <= 24 and track.height >= 4 * track.width;
    track encloses knob and knob.height < track.height and knob.width >= 3 and knob.height >= knob.width;
  }
}
