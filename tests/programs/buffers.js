// Uses what Node takes from malloc: buffers that workers make and the main thread frees, and the
// state of zlib and OpenSSL on the thread pool.
const { createHash } = require("node:crypto");
const { once } = require("node:events");
const { promisify } = require("node:util");
const { Worker, isMainThread, parentPort, workerData } = require("node:worker_threads");
const zlib = require("node:zlib");

async function pack(seed) {
  const packed = [];
  for (let i = 0; i < 400; i++)
    packed.push(await promisify(zlib.gzip)(Buffer.alloc(1 << (i * 7) % 19, `${seed} ${i} `)));
  parentPort.postMessage(packed);
}

async function unpack() {
  const workers = [1, 2, 3, 4].map(seed => new Worker(__filename, { workerData: seed }));
  for (const [packed] of await Promise.all(workers.map(worker => once(worker, "message"))))
    for (const bytes of await Promise.all(packed.map(each => promisify(zlib.gunzip)(each))))
      console.log(createHash("sha256").update(bytes).digest("hex"));
}

if (isMainThread) unpack();
else pack(workerData);
