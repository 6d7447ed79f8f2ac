// Every export of this file is public. The purity marks let a bundler drop what is not imported.
import { declareHash2L, declareVecHash2L } from './api/binary-field.js';
import { declareHmac } from './api/hmac.js';
import { declarePrimeField } from './api/prime-field.js';
import { collect, declare } from './api/registry.js';
import { declareSha2 } from './api/sha2.js';
import { brw } from './generated/brw.js';
import { highway } from './generated/highway.js';
import { poly } from './generated/poly.js';
import { sha256 as family256 } from './generated/sha256.js';
import { sha512 as family512 } from './generated/sha512.js';
import { sip } from './generated/sip.js';
import { streams } from './generated/streams.js';

/**
 * A message authentication code: decBRWHash1305 under ChaCha20. It needs no nonce, and one key
 * serves many messages. A key's holder can make two messages with one tag, so a tag is no name for
 * content.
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

/** Hash2L over GF(2^128). Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const hash2l128 = /* @__PURE__ */ declareHash2L('hash2l128', 128);

/** Hash2L over GF(2^256). Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const hash2l256 = /* @__PURE__ */ declareHash2L('hash2l256', 256);

/** vecHash2L over GF(2^128), of an array of parts. Not a MAC, unless `wegmanCarter` masks it. */
export const vechash2l128 = /* @__PURE__ */ declareVecHash2L('vechash2l128', 128);

/** vecHash2L over GF(2^256), of an array of parts. Not a MAC, unless `wegmanCarter` masks it. */
export const vechash2l256 = /* @__PURE__ */ declareVecHash2L('vechash2l256', 256);

/** HighwayHash with 64 bits of output: a fast keyed hash, far less analysed than SipHash. */
export const highwayhash64 = /* @__PURE__ */ declare({
  name: 'highwayhash64',
  kind: 'prf',
  keyLength: 32,
  outputLength: 8,
  family: highway,
});

/** HighwayHash with 128 bits of output. A narrower digest is no part of it. */
export const highwayhash128 = /* @__PURE__ */ declare({
  name: 'highwayhash128',
  kind: 'prf',
  keyLength: 32,
  outputLength: 16,
  family: highway,
});

/** HighwayHash with 256 bits of output. A narrower digest is no part of it. */
export const highwayhash256 = /* @__PURE__ */ declare({
  name: 'highwayhash256',
  kind: 'prf',
  keyLength: 32,
  outputLength: 32,
  family: highway,
});

/** SipHash-2-4: the standard keyed hash for short inputs, such as the keys of a hash table. */
export const siphash24 = /* @__PURE__ */ declare({
  name: 'siphash24',
  kind: 'prf',
  keyLength: 16,
  outputLength: 8,
  family: sip,
  batchesInLanes: true,
});

/** SipHash-1-3: faster than SipHash-2-4, with a thinner margin of security. */
export const siphash13 = /* @__PURE__ */ declare({
  name: 'siphash13',
  kind: 'prf',
  keyLength: 16,
  outputLength: 8,
  family: sip,
  batchesInLanes: true,
});

/** Four lanes of SipHash-2-4 under a fifth, for long messages. Its digests are not SipHash's. */
export const siptreehash24 = /* @__PURE__ */ declare({
  name: 'siptreehash24',
  kind: 'prf',
  keyLength: 32,
  outputLength: 8,
  family: sip,
});

/** Four lanes of SipHash-1-3 under a fifth, for long messages. Its digests are not SipHash's. */
export const siptreehash13 = /* @__PURE__ */ declare({
  name: 'siptreehash13',
  kind: 'prf',
  keyLength: 32,
  outputLength: 8,
  family: sip,
});

/** SHA-256 of FIPS 180-4. It takes no key, so it authenticates nothing: see `hmacSha256`. */
export const sha256 = /* @__PURE__ */ declareSha2(256, family256);

/** SHA-512 of FIPS 180-4. It takes no key, so it authenticates nothing: see `hmacSha512`. */
export const sha512 = /* @__PURE__ */ declareSha2(512, family512);

/** HMAC-SHA-256 of RFC 2104: a standard MAC, whose key may have any length but 0. */
export const hmacSha256 = /* @__PURE__ */ declareHmac(256, family256);

/** HMAC-SHA-512 of RFC 2104: a standard MAC, whose key may have any length but 0. */
export const hmacSha512 = /* @__PURE__ */ declareHmac(512, family512);

/** Every algorithm, by name. */
export const algorithms = /* @__PURE__ */ collect({
  mac,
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
  sha512,
  hmacSha256,
  hmacSha512,
});
