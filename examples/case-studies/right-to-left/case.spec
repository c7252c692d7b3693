// Two lines of Arabic both start at the right of their editor, and so away from its left edge.
RightJustified = {
  variables { Greeting upper; Reply lower; }
  constraints { upper.indent > 12 and lower.indent > 12 and upper rightaligned lower within 2; }
}

Greeting = {
  variables { text t; }
  properties { indent = t.local_x; }
  constraints { t.string == 'صباح الخير'; }
}

Reply = {
  variables { text t; }
  properties { indent = t.local_x; }
  constraints { t.string == 'مساء النور يا صديقي'; }
}
