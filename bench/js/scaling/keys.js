// Fills an object with keys, and then deletes the oldest for each new one. Returns the size.
function work(size) {
  var table = {};
  for (var i = 0; i < size; i++) table["key" + i] = i;
  for (i = 0; i < size; i++) {
    delete table["key" + i];
    table["key" + (size + i)] = i;
  }
  return Object.keys(table).length;
}
