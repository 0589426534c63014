// Past the last array index, the elements of an array-like are named properties.
const last = 2 ** 53 - 2;
const like = (end) => ({ [end - 1]: "y", [end]: "z", length: end + 1, __proto__: Array.prototype });
for (const end of [2 ** 32 - 2, 2 ** 32 - 1, 2 ** 32, last]) {
    print(like(end).at(-1), like(end).pop(), like(end).slice(-3), like(end).splice(-2, 1),
          end - like(end).lastIndexOf("y"), like(end).includes("z", -1), like(end).findLast(Boolean));
}
// expect: z z ,y,z y 1 true z
// expect: z z ,y,z y 1 true z
// expect: z z ,y,z y 1 true z
// expect: z z ,y,z y 1 true z
