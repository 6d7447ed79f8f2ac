// Poly1305, and polyHash, the polynomial that it masks. See native/lib/poly/.

import { wasm as poly } from '#modules/poly';
import { declare } from '../api/declare.js';
import { keyedHash } from '../api/hash/members.js';
import type { OneTimeMac } from '../types/index.js';
import { declarePrimeField } from './prime-field.js';

/**
 * Poly1305 of RFC 8439, a one-time MAC. A key that authenticates two messages lets an attacker
 * forge tags. To use one key for many messages, use `mac`.
 */
export const poly1305: OneTimeMac = /* @__PURE__ */ declare(
  {
    name: 'poly1305',
    kind: 'one-time-mac',
    keyLength: 32,
    outputLength: 16,
    wasm: poly,
  },
  keyedHash,
);

/** polyHash1305. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const polyhash1305 = /* @__PURE__ */ declarePrimeField('polyhash1305', poly);

/** polyHash1271. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const polyhash1271 = /* @__PURE__ */ declarePrimeField('polyhash1271', poly);
