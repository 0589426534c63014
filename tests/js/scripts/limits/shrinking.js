// flags: --memory-limit 32M
// stress: 0
// Taking from an array is how a script lets go, so it works with no room for smaller elements.
function whileFull(shorten) {
  const array = Array.from({ length: 1000000 }, (_, i) => i);
  shorten(array, 260000);
  let hoard = null;
  try {
    for (;;) hoard = [hoard, new Array(2000).fill(0)];
  } catch {}
  try {
    shorten(array, 240000);
  } catch (error) {
    print(error.message);
  }
  hoard = null;
  array.push("end");
  print(array.length, array.slice(-3));
}

whileFull((array, length) => {
  while (array.length > length) array.splice(-3, 1);
}); // expect: 240001 999998,999999,end
whileFull((array, length) => {
  while (array.length > length) array.pop();
}); // expect: 240001 239998,239999,end
whileFull((array, length) => (array.length = length)); // expect: 240001 239998,239999,end
