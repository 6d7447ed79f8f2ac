// Every export of this file is public. The purity marks let a bundler drop what is not imported.
import { declarePrimeField } from './api/prime-field.js';
import { declare } from './api/registry.js';
import { brw } from './generated/brw.js';
import { poly } from './generated/poly.js';
import { streams } from './generated/streams.js';

/**
 * A message authentication code: decBRWHash1305 under ChaCha20. It needs no nonce, and one key
 * serves many messages.
 */
export const mac = /* @__PURE__ */ declare({
  name: 'mac',
  kind: 'mac',
  keyLength: 32,
  outputLength: 16,
  family: brw,
});

/**
 * Poly1305 of RFC 8439, a one-time MAC. A key that authenticates two messages lets an attacker
 * forge tags. To use one key for many messages, use `mac`.
 */
export const poly1305 = /* @__PURE__ */ declare({
  name: 'poly1305',
  kind: 'one-time-mac',
  keyLength: 32,
  outputLength: 16,
  family: poly,
});

/** 4-decBRWHash1305. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const decbrwhash1305 = /* @__PURE__ */ declarePrimeField('decbrwhash1305', 1305, brw);

/** 4-decBRWHash1271. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const decbrwhash1271 = /* @__PURE__ */ declarePrimeField('decbrwhash1271', 1271, streams);

/** BRWHash1305. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const brwhash1305 = /* @__PURE__ */ declarePrimeField('brwhash1305', 1305, streams);

/** BRWHash1271. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const brwhash1271 = /* @__PURE__ */ declarePrimeField('brwhash1271', 1271, streams);

/** polyHash1305. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const polyhash1305 = /* @__PURE__ */ declarePrimeField('polyhash1305', 1305, poly);

/** polyHash1271. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const polyhash1271 = /* @__PURE__ */ declarePrimeField('polyhash1271', 1271, poly);

/** Every algorithm, by name. */
export const algorithms = /* @__PURE__ */ Object.freeze({
  mac,
  poly1305,
  decbrwhash1305,
  decbrwhash1271,
  brwhash1305,
  brwhash1271,
  polyhash1305,
  polyhash1271,
});
