const buffer = new ArrayBuffer(12), view = new DataView(buffer, 1, 10), bytes = new Uint8Array(buffer);
view.setUint32(0, 0x01020304);
view.setInt16(4, -2, true);
print(bytes.join(), view.getUint16(1), view.getUint16(1, true), view.getInt8(4));
view.setFloat64(2, Math.PI);
print(view.getFloat64(2), view.getBigUint64(2).toString(16), view.getFloat32(2));
view.setBigInt64(0, -2n, true);
print(view.getBigInt64(0, true), view.byteOffset, view.byteLength, ArrayBuffer.isView(view));
for (const action of [() => view.getUint32(7), () => view.setInt8(-1, 0), () => new DataView(buffer, 13), () => new DataView(bytes)])
    try {
        action();
    } catch (error) {
        print(error.name);
    }

// expect: 0,1,2,3,4,254,255,0,0,0,0,0 515 770 -2
// expect: 3.141592653589793 400921fb54442d18 2.1426990032196045
// expect: -2 1 10 true
// expect: RangeError
// expect: RangeError
// expect: RangeError
// expect: TypeError
