// Two captions of one column with a level line between them.
MenuWithSeparator = {
  variables { text upper, lower; line separator; }
  properties { upper = upper.string; lower = lower.string; }
  constraints {
    separator.y1 == separator.y2 and separator.x <= upper.x + 2 and separator.right >= upper.right;
    separator.y >= upper.bottom and separator.y <= upper.bottom + upper.height;
    lower.y >= separator.bottom and lower.y <= separator.bottom + lower.height;
    upper leftaligned lower within 2;
  }
}
