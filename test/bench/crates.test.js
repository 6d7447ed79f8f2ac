// The Rust crates as a second opinion on every back end. Their tools take minutes to compile.
// @module-tag long
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import binaryen from 'binaryen';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { hash2l, vechash2l } from '../reference/hash2l.js';
import { toBytes, toNumber } from '../reference/numbers.js';
import { bytesOf, holds, keysFor, messages } from '../support/arbitraries.js';
import { hex } from '../support/bytes.js';
import { allGive, named } from '../support/candidates.js';
import { provided } from '../support/provided.js';
import { HEAD } from '../support/shapes.js';

let crates;
beforeAll(async () => {
  crates = await import(provided('crates'));
});

function using(keyed, method, message) {
  const digest = keyed[method](message);
  keyed.free();
  return digest;
}

const hmacOver = (name) => (key, message) => {
  const hash = crates[name];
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

const by = (name, method) => (key, message) => using(new crates[name](key), method, message);

describe.each([
  ['poly1305', 'poly1305', (key, message) => crates.poly1305(key, message)],
  ['sha256', 'sha2', (_, message) => crates.sha256(message)],
  ['sha512', 'sha2', (_, message) => crates.sha512(message)],
  ['hmacSha256', 'sha2', hmacOver('sha256'), 64],
  ['hmacSha512', 'sha2', hmacOver('sha512'), 128],
  ['siphash24', 'siphasher', by('Sip', 'hash24')],
  ['siphash13', 'siphasher', by('Sip', 'hash13')],
  ['highwayhash64', 'highway', by('Highway', 'hash64')],
  ['highwayhash128', 'highway', by('Highway', 'hash128')],
  ['highwayhash256', 'highway', by('Highway', 'hash256')],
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
  const module = binaryen.readBinary(readFileSync(join(provided('crates'), '../peers_bg.wasm')));
  expect(module.emitText()).toContain('i64x2.add');
});
