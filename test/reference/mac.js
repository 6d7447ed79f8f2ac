// mac and macFields, straight from their definitions in docs/algorithms.md.
import { decbrwhash } from './brw.js';
import { chacha20Block } from './chacha20.js';
import { toBytes } from './numbers.js';

const hash = decbrwhash(1305, 4);

/** A message shorter than `length` bytes repeats. */
export function mac(key, message, length = message.length, label = 'brwhash-mac1') {
  const D = chacha20Block(key, new TextEncoder().encode(`\0\0\0\0${label}`));
  return chacha20Block(D.slice(32), hash(D.slice(0, 16), message, 8 * length)).slice(0, 16);
}

export function macFields(key, fields) {
  const framed = fields.flatMap((field) => [...field, ...toBytes(BigInt(field.length), 8)]);
  return mac(key, Uint8Array.from(framed), framed.length, 'brwhash-vec1');
}
