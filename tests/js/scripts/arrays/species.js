// The quick check for the default species notices each way of changing it.
class Row extends Array {}
const made = (array) =>
    [array.slice(), array.map((x) => x), array.filter(() => true), array.concat(), array.splice(0, 0)]
        .map((result) => result instanceof Row)
        .join();
const plain = [1, 2];
print(made(plain));
print(made(Row.of(1, 2)));
print(made(Object.assign([1, 2], { constructor: Row })));

const species = (array) => array.slice() instanceof Row;
Array.prototype.constructor = Row;
print(species(plain));
Array.prototype.constructor = Array;
print(species(plain));

Object.prototype[Symbol.isConcatSpreadable] = false;
print(plain.concat(plain).length);
delete Object.prototype[Symbol.isConcatSpreadable];
print(plain.concat(plain).length);

Object.defineProperty(Array, Symbol.species, { value: Row });
print(species(plain));

// expect: false,false,false,false,false
// expect: true,true,true,true,true
// expect: true,true,true,true,true
// expect: true
// expect: false
// expect: 2
// expect: 4
// expect: true
