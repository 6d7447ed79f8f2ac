// The list in which tests, benchmarks and the command find every hash and MAC.
import { selection } from '#backends';
import { onBackend } from '../api/declare.js';
import { INTERNALS, type Internals } from '../api/internals.js';
import { brwhash1271, brwhash1305, decbrwhash1271, decbrwhash1305 } from './decbrwhash.js';
import { hash2l128, hash2l256, vechash2l128, vechash2l256 } from './hash2l.js';
import { highwayhash64, highwayhash128, highwayhash256 } from './highwayhash.js';
import { hmacSha256, hmacSha384, hmacSha512 } from './hmac.js';
import { mac } from './mac.js';
import { macFields } from './mac-fields.js';
import { poly1305, polyhash1271, polyhash1305 } from './poly.js';
import { sha256, sha384, sha512 } from './sha2.js';
import { siphash13, siphash24, siptreehash13, siptreehash24 } from './siphash.js';

function withInternals<T extends object>(list: T): Readonly<T> {
  const value: Internals = { selection, onBackend };
  return Object.freeze(Object.defineProperty(list, INTERNALS, { value }));
}

/** Every hash and MAC, by name. Importing it brings all of them into a bundle. */
export const algorithms = /* @__PURE__ */ withInternals({
  mac,
  macFields,
  poly1305,
  decbrwhash1305,
  decbrwhash1271,
  brwhash1305,
  brwhash1271,
  polyhash1305,
  polyhash1271,
  hash2l128,
  hash2l256,
  vechash2l128,
  vechash2l256,
  highwayhash64,
  highwayhash128,
  highwayhash256,
  siphash24,
  siphash13,
  siptreehash24,
  siptreehash13,
  sha256,
  sha384,
  sha512,
  hmacSha256,
  hmacSha384,
  hmacSha512,
});
