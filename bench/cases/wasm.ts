import sodium from 'libsodium-wrappers-sumo';
import { WASM_TARGETS } from '../browser/wasm-targets.js';
import {
  algorithmsOn,
  type Comparison,
  type Contender,
  KIB,
  key,
  oneShot,
  rows,
} from './comparison.js';

await sodium.ready;
const sodiumPoly1305: Contender = {
  label: 'libsodium.js Poly1305',
  run: (message) => sodium.crypto_onetimeauth(message, key),
};

const hash = algorithmsOn('wasm-simd128')?.decbrwhash1305;
const hashKey = key.subarray(0, 16);
const digest = new Uint8Array(16);
const into: Contender = {
  label: 'wasm-simd128 decbrwhash1305, into an array',
  run: hash && ((message) => hash(hashKey, message, digest)),
};

export const comparisons: Comparison[] = [
  rows(oneShot('wasm-simd128', 'decbrwhash1305'), sodiumPoly1305, ...WASM_TARGETS),
  rows(into, sodiumPoly1305, [64], [KIB]),
  rows(oneShot('wasm-scalar', 'decbrwhash1305'), sodiumPoly1305, [64 * KIB]),
  rows(oneShot('wasm-simd128', 'poly1305'), sodiumPoly1305, [64 * KIB, 1.4]),
  rows(oneShot('wasm-scalar', 'poly1305'), sodiumPoly1305, [64 * KIB]),
].flat();
