import 'button.spec';

SeparatorAboveQuit = {
  variables { text print, quit; line separator; }
  constraints {
    print.string == 'Print' and quit.string == 'Quit' and print leftaligned quit within 2;
    print above separator and separator above quit and separator.width > quit.width;
  }
}

UnderlinedOptions = {
  variables { text caption; line underline; }
  constraints {
    caption.string == 'Options' and caption.widget.mnemonic == 'o';
    abs(underline.x - caption.x) <= 2 and underline.width >= 4 and underline.width <= caption.height;
    underline.y >= caption.baseline - 1 and underline.y <= caption.baseline + 4;
  }
}

Sketch = {
  variables { canvas area; rectangle box; ellipse ball; triangle peak; line ground; text caption; }
  constraints {
    box partof area and box.local_x == 10 and box.local_y == 10 and box.width == 60 and box.height == 40;
    box leftto ball and ball topaligned box within 1 and abs(ball.width - 40) <= 1 and ball.filled;
    ball leftto peak and peak bottomaligned box within 1;
    ground below box and ground leftaligned box within 1 and ground rightaligned peak within 1;
    caption.string == 'Plot' and caption below ground and caption leftaligned box within 1;
  }
}

rule named_after_their_labels {
  forall entry e where e.id == 'name': e.label == 'Name' and e.mnemonic == 'n';
}

SaysReady = {
  variables { text status; }
  constraints { status.string == 'Ready'; }
}

SaysNew = {
  variables { text status; }
  constraints { status.string == 'chose New'; }
}
