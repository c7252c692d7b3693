import 'hot_key.spec';

// The library's HotKey is any caption with an underlined letter.
MarkersHotKey = {
  variables { HotKey key; }
  constraints { key.caption == 'Markers'; }
}
