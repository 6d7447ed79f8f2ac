// The Rust crates as a second opinion on every back end.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import binaryen from 'binaryen';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hash2l, vechash2l } from '../reference/hash2l.js';
import { toBytes, toNumber } from '../reference/numbers.js';
import { bytesOf, holds, keysFor, messages } from '../support/arbitraries.js';
import { hex } from '../support/bytes.js';
import { allGive, named } from '../support/candidates.js';
import { root } from '../support/process.js';
import { HEAD } from '../support/shapes.js';

const CRATES_MODULE = join(root, '.tools/crates/pkg/index.js');
if (!existsSync(CRATES_MODULE))
  throw new Error('npm run bench builds the Rust peers: run it first');
const crates = await import(CRATES_MODULE);

function using(keyed, method, message) {
  const digest = keyed[method](message);
  keyed.free();
  return digest;
}

const hmacOver = (hash) => (key, message) => {
  const masked = (mask) => key.map((byte) => byte ^ mask);
  return hash(Buffer.concat([masked(0x5c), hash(Buffer.concat([masked(0x36), message]))]));
};

// The GHASH of one block is its product with the key, in Hash2L's field with each byte mirrored.
const mirror = (byte) => parseInt([...byte.toString(2).padStart(8, '0')].reverse().join(''), 2);
const MIRRORED = Uint8Array.from({ length: 256 }, (_, byte) => mirror(byte));
const mirrored = (bytes) => bytes.map((byte) => MIRRORED[byte]);
function times(a, b) {
  const [key, block] = [a, b].map((element) => mirrored(toBytes(element, 16)));
  return toNumber(mirrored(using(new crates.Ghash(key), 'hash', block)));
}

const by = (Keyed, method) => (key, message) => using(new Keyed(key), method, message);

describe.each([
  ['poly1305', 'poly1305', crates.poly1305],
  ['sha256', 'sha2', (_, message) => crates.sha256(message)],
  ['sha512', 'sha2', (_, message) => crates.sha512(message)],
  ['hmacSha256', 'sha2', hmacOver(crates.sha256), 64],
  ['hmacSha512', 'sha2', hmacOver(crates.sha512), 128],
  ['siphash24', 'siphasher', by(crates.Sip, 'hash24')],
  ['siphash13', 'siphasher', by(crates.Sip, 'hash13')],
  ['highwayhash64', 'highway', by(crates.Highway, 'hash64')],
  ['highwayhash128', 'highway', by(crates.Highway, 'hash128')],
  ['highwayhash256', 'highway', by(crates.Highway, 'hash256')],
  ['hash2l128', 'ghash', hash2l(128, times)],
  ['vechash2l128', 'ghash', (key, message) => vechash2l(128, times)(key, [HEAD, message])],
])('%s', (name, crate, theirs, blockLength) => {
  test(`agrees with the crate ${crate}`, () => {
    const ours = named.find((each) => each.name === name);
    const keys = blockLength ? bytesOf(fc.constant(blockLength)) : keysFor(ours.facts);
    holds(crate === 'ghash' ? 100 : 300, keys, messages, (key, message) => {
      allGive(ours, hex(theirs(key, message)), key, message);
    });
  });
});

test('they are built with SIMD128', () => {
  const module = binaryen.readBinary(readFileSync(join(CRATES_MODULE, '../peers_bg.wasm')));
  expect(module.emitText()).toContain('i64x2.add');
});
