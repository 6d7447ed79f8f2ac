// mac, straight from its definition in docs/algorithms.md.
import { decbrwhash1305 } from './decbrwhash.js';

const ascii = (text) => new TextEncoder().encode(text);

/** RFC 8439, section 2.3, with `input` as state words 12 to 15. */
function chacha20Block(key, input) {
  const state = new DataView(Uint8Array.of(...ascii('expand 32-byte k'), ...key, ...input).buffer);
  const x = Uint32Array.from({ length: 16 }, (_, i) => state.getUint32(4 * i, true));
  const mix = (sum, addend, target, shift) => {
    x[sum] += x[addend];
    x[target] ^= x[sum];
    x[target] = (x[target] << shift) | (x[target] >>> (32 - shift));
  };
  for (let round = 0; round < 20; round++) {
    for (let a = 0; a < 4; a++) {
      const [b, c, d] = [1, 2, 3].map((row) => 4 * row + ((a + (round % 2) * row) % 4));
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  for (let i = 0; i < 16; i++) state.setUint32(4 * i, state.getUint32(4 * i, true) + x[i], true);
  return new Uint8Array(state.buffer);
}

export function mac(key, message, length = message.length) {
  const D = chacha20Block(key, ascii('\0\0\0\0brwhash-mac1'));
  return chacha20Block(D.slice(32), decbrwhash1305(D.slice(0, 16), message, length)).slice(0, 16);
}
