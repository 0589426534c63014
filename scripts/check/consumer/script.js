// A user's script. It needs the collector, and each library that the engine links.
const squares = new Map();
for (let n = 0; n < 200000; n++) squares.set(n % 10000, { square: n * n });
print(squares.size, 2n ** 64n, "e\u0301".normalize());
