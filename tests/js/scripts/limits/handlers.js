// flags: --memory-limit 32M
// stress: 0
// A handler has room to work while all is still held, each time the limit is reached.
let kept = [];
const describe = error => JSON.stringify([error.name, error.message].map(text => text.toLowerCase()));
for (let round = 0; round < 4; round++) {
  try {
    for (let i = 0; ; i++) kept[i % 64] = [kept[i % 64], round % 2 && new ArrayBuffer(100)];
  } catch (error) {
    print(describe(error), Array.from({ length: 200 }, () => ({})).length);
    kept.fill(0);
  }
}

// expect: ["rangeerror","out of memory"] 200
// expect: ["rangeerror","out of memory"] 200
// expect: ["rangeerror","out of memory"] 200
// expect: ["rangeerror","out of memory"] 200
