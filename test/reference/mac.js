// mac, straight from its definition in docs/algorithms.md.
import { decbrwhash } from './brw.js';
import { chacha20Block } from './chacha20.js';

const hash = decbrwhash(1305, 4);

/** A message shorter than `length` bytes repeats. */
export function mac(key, message, length = message.length) {
  const D = chacha20Block(key, new TextEncoder().encode('\0\0\0\0brwhash-mac1'));
  return chacha20Block(D.slice(32), hash(D.slice(0, 16), message, 8 * length)).slice(0, 16);
}
