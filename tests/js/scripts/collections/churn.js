// Iterators keep their places through deletion, growth, shrinking and clearing. The model is a log
// of everything ever added.
let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

const map = new Map(), log = [], places = [];
const open = () => ({ iterator: map.keys(), place: 0 });
const cursors = [open(), open(), open()];
let faults = 0, visits = 0;

function remove(key) {
  if (map.delete(key) !== (places[key] !== undefined)) faults++;
  if (places[key] !== undefined) log[places[key]] = null;
  places[key] = undefined;
}

function advance(number) {
  const cursor = cursors[number];
  while (log[cursor.place] === null) cursor.place++;
  const { value, done } = cursor.iterator.next();
  if (value !== log[cursor.place++]) faults++;
  if (done) cursors[number] = open();
  else visits++;
}

for (let step = 0; step < 6000; step++) {
  const key = random(100), addsOfTen = [9, 0, 5][Math.floor(step / 500) % 3];
  if (random(10) >= addsOfTen) {
    remove(key);
  } else {
    map.set(key, step);
    places[key] ??= log.push(key) - 1;
  }
  if (step % 1700 === 1699) {
    map.clear();
    log.fill(null);
    places.length = 0;
  }
  // One is busy, one slow, and one sleeps through many rebuilds.
  if (step % 5 === 0) advance(0);
  if (step % 40 === 0) advance(1);
  if (step % 450 === 0) advance(2);
}
print(faults, visits > 1000, [...map.keys()].join() === log.filter((key) => key !== null).join());

const queue = new Set([0]), seen = [];
queue.forEach((n) => { seen.push(n); queue.delete(n); if (n < 12) queue.add(n + 1); });
print(seen.join());

// expect: 0 true true
// expect: 0,1,2,3,4,5,6,7,8,9,10,11,12
