SeparatorUnderProperties = {
  variables { text upper, lower; line separator; }
  constraints {
    upper.string == 'Properties' and lower.string == 'Parent Directory';
    upper above separator and separator above lower;
    // A level line across the menu, and not a stroke of an icon or a line of the window under it.
    separator.y1 == separator.y2 and separator.layer == upper.layer;
    separator.x <= lower.x and separator.right >= lower.right;
  }
}
