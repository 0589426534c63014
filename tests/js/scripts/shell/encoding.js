const encoder = new TextEncoder(), decoder = new TextDecoder();
const bytes = (...all) => Uint8Array.from(all);
const show = text => print(escape(text));
function failure(action) {
    try {
        action();
    } catch (error) {
        return error.name;
    }
}

print(encoder.encode("aé€😀")); // expect: 97,195,169,226,130,172,240,159,152,128
print(encoder.encode("\ud800\0"), encoder.encode().length); // expect: 239,191,189,0 0
const room = new Uint8Array(6);
console.log(encoder.encodeInto("😀a€", room)); // expect: { read: 3, written: 5 }
print(room); // expect: 240,159,152,128,97,0

show(decoder.decode(bytes(0xef, 0xbb, 0xbf, 0xc3, 0xa9).buffer)); // expect: %E9
show(new TextDecoder(" UTF8 ", { ignoreBOM: true }).decode(bytes(0xef, 0xbb, 0xbf))); // expect: %uFEFF
show(decoder.decode(new DataView(bytes(64, 65, 66).buffer, 1))); // expect: AB
show(decoder.decode(bytes(0xe2, 0x82, 65, 0xed, 0xa0, 0xc0))); // expect: %uFFFDA%uFFFD%uFFFD%uFFFD

const stream = encoder.encode("\ufeffé\ufeff😀");
show(Array.from(stream, byte => decoder.decode(bytes(byte), { stream: true })).join("")); // expect: %E9%uFEFF%uD83D%uDE00
show(decoder.decode(bytes(65, 0xf0, 0x9f), { stream: true }) + "-" + decoder.decode()); // expect: A-%uFFFD

const strict = new TextDecoder("utf-8", { fatal: true });
print(strict.encoding, strict.fatal, strict.ignoreBOM); // expect: utf-8 true false
show(strict.decode(bytes(0xef, 0xbf, 0xbd))); // expect: %uFFFD
print(failure(() => strict.decode(bytes(0xf0, 0x9f, 0x98)))); // expect: TypeError
print(failure(() => new TextDecoder("latin1"))); // expect: RangeError
print(failure(() => decoder.decode("text")), failure(() => TextDecoder())); // expect: TypeError TypeError
