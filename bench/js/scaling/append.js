// Appends to one string in a loop, and then reads all of it. Returns the size.
function work(size) {
  var text = "", commas = 0;
  for (var i = 0; i < size; i++) text += (i & 255) + ",";
  for (i = 0; i < text.length; i++) if (text.charCodeAt(i) === 44) commas++;
  return commas;
}
