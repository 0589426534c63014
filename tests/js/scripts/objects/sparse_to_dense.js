// Indices keep their order, values and attributes as an object's elements turn sparse and back.
// stress: 50
const spaced = {};
for (const index of [0x3000000, 0x10000, 0x2000100, 0x20000, 0x100]) spaced[index] = 1;
print(Object.keys(spaced).join());
// expect: 256,65536,131072,33554688,50331648

function fill(object) {
  object[3000] = 'last';
  object.name = 'kept';
  object.gone = 1;
  delete object.gone;
  Object.defineProperty(object, 'fixed', {get: () => 'got'});
  for (let i = 2999; i >= 0; i--) if (i !== 7) object[i] = i;
  return [Object.keys(object).length, object[0], object[2999], object[3000], object.name, object.fixed, 'gone' in object, Reflect.ownKeys(object).slice(-3)].join();
}
print(fill({}));
// expect: 3001,0,2999,last,kept,got,false,3000,name,fixed
print(fill([]));
// expect: 3001,0,2999,last,kept,got,false,length,name,fixed

const locked = Object.defineProperty([], 7, {value: 'locked', enumerable: true});
print(fill(locked));
// expect: 3002,0,2999,last,kept,got,false,length,name,fixed
locked[7] = 'changed';
print(locked[7], delete locked[7]);
// expect: locked false

const holey = [1];
holey.length = 40;
const joined = holey.concat([2, 3], holey, [4]);
print(joined.length, Object.entries(joined).join(' '));
// expect: 83 0,1 40,2 41,3 42,1 82,4

// JSON.parse tries the shape of the last object first.
print(JSON.stringify(JSON.parse('[{"a":1,"b":2},{"b":3,"a":4},{"c":5,"a":6},{"a":7,"a":8}]')));
// expect: [{"a":1,"b":2},{"b":3,"a":4},{"c":5,"a":6},{"a":8}]
