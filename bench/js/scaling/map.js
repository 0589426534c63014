// Fills a Map, and then deletes the oldest entry for each new one, twice over. Returns the size.
function work(size) {
  var map = new Map();
  for (var i = 0; i < size; i++) map.set(i, i);
  for (i = 0; i < 2 * size; i++) {
    map.set(size + i, map.get(i));
    map.delete(i);
  }
  return map.size;
}
