// A ray tracer with work for each heap. It writes the source of a function for its scene (zones),
// draws into buffers (the heap), and makes an object for each vector (the collector).
const COLUMNS = 76, ROWS = 22, SAMPLES = 6, SHADES = " .:-=+*#%@";

class Vector {
    constructor(x, y, z) { this.x = x; this.y = y; this.z = z; }
    plus(v, k) { return new Vector(this.x + v.x * k, this.y + v.y * k, this.z + v.z * k); }
    dot(v) { return this.x * v.x + this.y * v.y + this.z * v.z; }
    unit() { return origin.plus(this, 1 / Math.sqrt(this.dot(this))); }
}
const origin = new Vector(0, 0, 0), light = new Vector(-2, 2, -2).unit();

// One large sphere, in a tilted ring of small ones.
const spheres = [{ centre: new Vector(0, 0, 10), radius: 1.9 }];
for (let i = 0; i < 60; i++) {
    const x = 3.7 * Math.cos(i * Math.PI / 30), z = 3.7 * Math.sin(i * Math.PI / 30);
    spheres.push({ centre: new Vector(x, 0.2 * x + 0.25 * z, 10 + z), radius: 0.2 });
}

// The nearest sphere along a ray, or undefined.
function search(from, way) {
    let hit;
    for (const sphere of spheres) {
        const to = sphere.centre.plus(from, -1), along = to.dot(way);
        const distance = along - Math.sqrt(along * along - to.dot(to) + sphere.radius ** 2);
        if (distance > 1e-6 && !(hit?.distance <= distance)) hit = { distance, sphere };
    }
    return hit;
}

// The same, with the scene written into the code.
const compiledSearch = new Function("spheres", `return (from, way) => {
    let hit, x, y, z, along, square, distance;
    ${spheres.map(({ centre, radius }, i) => `
    x = ${centre.x} - from.x; y = ${centre.y} - from.y; z = ${centre.z} - from.z;
    along = x * way.x + y * way.y + z * way.z;
    square = along * along - (x * x + y * y + z * z) + ${radius ** 2};
    if (square >= 0 && (distance = along - Math.sqrt(square)) > 1e-6 && !(hit?.distance <= distance))
        hit = { distance, sphere: spheres[${i}] };`).join("")}
    return hit;
}`)(spheres);

function brightness(find, way) {
    const hit = find(origin, way);
    if (!hit) return 0;
    const point = origin.plus(way, hit.distance);
    const facing = point.plus(hit.sphere.centre, -1).unit().dot(light);
    return 0.12 + (facing > 0 && !find(point, light) ? 0.87 * facing : 0);
}

function drawRow(find, row) {
    const samples = new Float64Array(COLUMNS * SAMPLES ** 2).map((_, i) => {
        const x = Math.floor(i / SAMPLES) / SAMPLES, y = row + i % SAMPLES / SAMPLES;
        return brightness(find, new Vector(x - COLUMNS / 2, ROWS - 2 * y, 90).unit());
    });
    return Array.from({ length: COLUMNS }, (_, column) => {
        const cell = samples.subarray(column * SAMPLES ** 2, (column + 1) * SAMPLES ** 2);
        return SHADES[Math.floor(cell.reduce((a, b) => a + b) / cell.length * SHADES.length)];
    }).join("").trimEnd();
}

for (let row = 0; row < ROWS; row++) {
    const line = drawRow(search, row);
    if (line !== drawRow(compiledSearch, row)) throw new Error(`the two differ in row ${row}`);
    print(line);
}
print(`Traced ${COLUMNS * ROWS * SAMPLES ** 2} rays in two ways, which agree.`);
