import { backends } from 'brwhash/backends';
import { backends as jsBackends } from 'brwhash/js/backends';
import { expect } from 'vitest';
import { pattern } from './bytes.js';
import { ciphersIn } from './cipher-cases.js';

/** Each cipher on each back end, with a key and a nonce. */
export const ciphers = [...backends, ...jsBackends].flatMap((backend) =>
  ciphersIn(backend).map((cipher) => ({
    title: `${cipher.name} on ${backend.name}`,
    backend: backend.name,
    cipher,
    key: pattern('lcg', cipher.keyLength),
    nonce: pattern('lcg', cipher.nonceLength),
  })),
);

/** Those that libsodium has too. */
export const chachaCiphers = ciphers.filter(({ cipher }) => cipher.name.includes('chacha20'));

/** Through the slot; in place in the addon; past the library's buffer; past Wasm's window. */
export const PATHS = [40, 1000, 20_000, 140_000];

const around = (edges) => edges.flatMap((edge) => [edge - 1, edge, edge + 1]);
const multiples = (step, count) => Array.from({ length: count }, (_, i) => step * (i + 1));

/** Every length to 1,100, and those at which a kernel, the buffer or the window ends. */
export const LENGTHS = [
  ...Array(1101).keys(),
  ...around(multiples(64, 66).filter((length) => length > 1100)),
  ...around([8128, 8192, 8128 + 1280, 8128 + 2048, 8128 + 8192, 65_488, 65_504, 65_520, 65_536]),
  ...around([65_536 + 8192, 131_072]),
];

/** Far quicker than `toEqual` on long arrays. */
export function expectSame(bytes, expected, label) {
  let at = 0;
  while (at < expected.length && bytes[at] === expected[at]) at++;
  if (at < expected.length || bytes.length !== at) expect.fail(`${label}: differs at byte ${at}`);
}

/** Holds the cipher to a peer's result: into new bytes, into a given array and in place. */
export function expectAgreement(cipher, { key, nonce, aad, plaintext, sealed }) {
  const { length } = plaintext;
  const label = `${length} bytes, ${aad.length} of aad`;
  // At an odd offset, between bytes that must stay.
  const after = cipher.tagLength + 1;
  const memory = new Uint8Array(1 + length + after).fill(0x5a);
  const [whole, text] = [memory.subarray(1, -1), memory.subarray(1, -after)];
  const both = (input, expected, step, output) =>
    expectSame(cipher[step](key, nonce, input, { aad, output }), expected, `${step}, ${label}`);
  both(plaintext, sealed, 'encrypt');
  both(sealed, plaintext, 'decrypt');
  both(sealed, plaintext, 'decrypt', text);
  expectSame(
    memory.subarray(-after),
    new Uint8Array(after).fill(0x5a),
    `past the plaintext, ${label}`,
  );
  both(text, sealed, 'encrypt', whole);
  both(whole, plaintext, 'decrypt', text);
  both(plaintext, sealed, 'encrypt', whole);
  expectSame([memory[0], memory.at(-1)], [0x5a, 0x5a], `around the output, ${label}`);
}

/** Random-looking input for a length. The aad's length varies with it. */
export function inputFor(length, { keyLength, nonceLength }) {
  const aadLength = length % 5 === 0 ? 0 : (7 * length) % 150;
  const [key, nonce, aad, plaintext] = [keyLength, nonceLength, aadLength, length].map((size, i) =>
    pattern(length % 11 === 3 && i > 1 ? 'ones' : 'lcg', size, 4 * length + i),
  );
  return { key, nonce, aad, plaintext };
}
