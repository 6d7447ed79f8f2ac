// HighwayHash, in the frozen version that other libraries compute. See native/lib/highway/.

import { wasm } from '#modules/highway';
import { declare } from '../api/declare.js';
import { keyedHash } from '../api/hash/members.js';
import type { VerifyingAlgorithm } from '../types/index.js';

function declareHighway(bits: number): VerifyingAlgorithm<'prf'> {
  const name = `highwayhash${bits}`;
  return declare({ name, kind: 'prf', keyLength: 32, outputLength: bits / 8, wasm }, keyedHash);
}

/** HighwayHash with 64 bits of output: a fast keyed hash, far less analysed than SipHash. */
export const highwayhash64 = /* @__PURE__ */ declareHighway(64);

/** HighwayHash with 128 bits of output. The shorter variants are not its prefixes. */
export const highwayhash128 = /* @__PURE__ */ declareHighway(128);

/** HighwayHash with 256 bits of output. The shorter variants are not its prefixes. */
export const highwayhash256 = /* @__PURE__ */ declareHighway(256);
