TracksInOrder = {
  variables { text second, tenth; }
  constraints { second.string == 'Track2' and tenth.string == 'Track10' and second above tenth; }
}
