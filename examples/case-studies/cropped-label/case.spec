// A text's string has only the characters that can be read.
WholeCookieLabel = {
  variables { text caption; }
  constraints { caption.string == 'Cookie'; }
}
