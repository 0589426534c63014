// Each object that closes a cycle has one number, however many there are and however often it shows.
const ring = name => {
  const made = { name };
  made.next = made;
  return made;
};
const [a, b] = [ring("a"), ring("b")];
console.log([a, b, a]);
// expect: [
// expect:   <ref *1> { name: 'a', next: [Circular *1] },
// expect:   <ref *2> { name: 'b', next: [Circular *2] },
// expect:   <ref *1> { name: 'a', next: [Circular *1] }
// expect: ]

// Enough of them for the table of numbers to grow.
console.log(Array.from({ length: 10 }, (_, i) => ring(i)));
// expect: [
// expect:   <ref *1> { name: 0, next: [Circular *1] },
// expect:   <ref *2> { name: 1, next: [Circular *2] },
// expect:   <ref *3> { name: 2, next: [Circular *3] },
// expect:   <ref *4> { name: 3, next: [Circular *4] },
// expect:   <ref *5> { name: 4, next: [Circular *5] },
// expect:   <ref *6> { name: 5, next: [Circular *6] },
// expect:   <ref *7> { name: 6, next: [Circular *7] },
// expect:   <ref *8> { name: 7, next: [Circular *8] },
// expect:   <ref *9> { name: 8, next: [Circular *9] },
// expect:   <ref *10> { name: 9, next: [Circular *10] }
// expect: ]
