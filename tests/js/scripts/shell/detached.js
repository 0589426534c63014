// flags: --test262
// A detached buffer and its views are all shown as empty.
const buffer = new ArrayBuffer(2), views = [new Uint8Array(buffer), new DataView(buffer)];
$262.detachArrayBuffer(buffer);
console.log(buffer, ...views);
// expect: ArrayBuffer { byteLength: 0 } Uint8Array(0) [] DataView { byteLength: 0 }
