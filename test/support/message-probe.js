// Hashes strings, which the addon encodes itself, and other messages that it reads without a
// Uint8Array. Prints the back end, and each message whose digest is not that of its plain bytes.
import { backend, siphash24 } from 'brwhash';

/** Units on each side of every limit in UTF-8 and UTF-16. */
const UNITS = [
  0, 0x7f, 0x80, 0xff, 0x141, 0x7ff, 0x800, 0xd7ff, 0xd800, 0xdbff, 0xdc00, 0xdfff, 0xe000, 0xffff,
];

/** Texts that try an encoder: every unit, and short runs of them at each place in a vector. */
function* hardTexts() {
  const all = Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit));
  yield all.join('');
  yield all
    .slice(0xd800, 0xdc00)
    .map((high, i) => high + all[0xdc00 + ((i * 37) & 0x3ff)])
    .join('');
  for (const length of [65535, 65536, 65537]) {
    for (const text of ['a', '€', '😀', 'a😀']) yield text.repeat(length).slice(0, length);
  }
  for (let before = 0; before <= 17; before++) {
    for (const first of UNITS) {
      for (const second of UNITS) {
        const text = 'a'.repeat(before) + all[first] + all[second];
        yield text;
        yield `${text}\udc00`;
      }
    }
  }
}

const hash = siphash24.withKey(new Uint8Array(16).fill(7));
const output = new Uint8Array(8);

function differs(message, bytes) {
  const expected = `${hash(bytes)}`;
  return [hash(message), hash(message, output), hash.create().update(message).digest()].some(
    (digest) => `${digest}` !== expected,
  );
}

const encoder = new TextEncoder();
// A runtime may take digits for a number.
const texts = [...hardTexts(), '1234567890'.repeat(2)];
const wrong = texts.filter((text) => differs(text, encoder.encode(text)));

for (const Memory of [ArrayBuffer, SharedArrayBuffer]) {
  const bytes = new Uint8Array(400).map((_, i) => 7 * i);
  const buffer = new Memory(400);
  new Uint8Array(buffer).set(bytes);
  for (const view of [new DataView(buffer, 3, 100), new Uint32Array(buffer, 8, 20)]) {
    const plain = bytes.subarray(view.byteOffset, view.byteOffset + view.byteLength);
    if (differs(view, plain)) wrong.push(`${view.constructor.name} of ${Memory.name}`);
  }
  if (differs(buffer, bytes)) wrong.push(Memory.name);
}

console.log(JSON.stringify({ backend: backend().name, wrong }));
