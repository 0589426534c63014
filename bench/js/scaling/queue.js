// Fills an array, turns it over twice with shift and push, and drains it. Returns the size.
function work(size) {
  var queue = [], inOrder = 0;
  for (var i = 0; i < size; i++) queue.push(i);
  for (i = 0; i < 2 * size; i++) queue.push(queue.shift());
  for (i = 0; queue.length > 0; i++) if (queue.shift() === i) inOrder++;
  return inOrder;
}
