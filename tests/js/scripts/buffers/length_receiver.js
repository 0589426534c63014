// The getter of a typed array's length is cached as a field, but only for the array itself.
const array = new Uint8Array(2), other = new Uint8Array(5);
const child = { __proto__: array, read() { return super.length; } };
const readers = [
    () => array.length,
    () => new Proxy(array, {}).length,
    () => child.length,
    () => Reflect.get(array, "length", other),
    () => child.read(),
    () => child.read.call(other),
];
const attempt = (read) => { try { return read(); } catch (error) { return error.name; } };
print(readers.map(attempt)); // expect: 2,TypeError,TypeError,5,TypeError,5
print(readers.map(attempt)); // expect: 2,TypeError,TypeError,5,TypeError,5
