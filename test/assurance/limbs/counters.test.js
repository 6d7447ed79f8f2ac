// Messages far too long to hash, taken up from a state whose count of bytes has been set by hand.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { backends } from 'brwhash/backends';
import { describe, expect, test, vi } from 'vitest';
import { declared } from '../../../src/api/declare.ts';
import { createHasher } from '../../../src/api/hash/hasher.ts';
import { HashState } from '../../../src/api/hash/state.ts';
import { selection } from '../../../src/backends/select/node.ts';
import { algorithms, decbrwhash } from '../../../src/index.ts';
import { decbrwhash as plainDecbrwhash } from '../../reference/brw.js';
import { references } from '../../reference/index.js';
import { hex, pattern } from '../../support/bytes.js';
import { refuses } from '../../support/errors.js';

// Run from its source, the package would not take this for its own folder, and would open no addon.
vi.mock('../../../src/hosts/addon.ts', async (original) => ({
  ...(await original()),
  ownDirectory: () => `${import.meta.dirname}/../../../dist/esm`,
}));

test('the source reaches the back ends that the package does', () => {
  expect(selection.available().map(({ name }) => name)).toEqual(backends.map(({ name }) => name));
});

const LIMIT = 2 ** 53 - 1;

/** As `resume` makes one for so long a message. */
const hasherOf = (...parts) =>
  createHasher(Object.assign(new HashState(...parts, 'data'), { gathers: false }));

/** Where 32 bits run out, for counts of bits, bytes, rows and groups. */
const EDGES = [29, 31, 32, 36, 38, 40, 42].map((bits) => 2 ** bits);

/** A state starts with its count, unless a key comes first. */
const COUNT_AT = { mac: 32, poly1305: 16 };

/**
 * For each kind of algorithm: a size after which it holds no bytes back, and the digest of a state
 * that took `bytes` and had `skipped` added to its count after the first `unit` of them.
 */
function kindOf({ name, outputLength }, key) {
  const reference = references[name];
  const blockSize = name.includes('1271') ? 15 : 16;
  if (/brwhash|^mac/.test(name)) {
    const streams = Number(/x(\d+)$/.exec(name)?.[1] ?? (name.startsWith('brw') ? 1 : 4));
    const unit = 4 * streams * blockSize;
    const plain = plainDecbrwhash(blockSize === 15 ? 1271 : 1305, streams);
    const digest = (bytes, skipped) =>
      name === 'mac'
        ? reference(key, bytes.subarray(0, unit), bytes.length + skipped)
        : plain(key, bytes.subarray(0, unit), 8 * (bytes.length + skipped));
    return { unit, digest, hasStack: true };
  }
  if (/sha\d/i.test(name)) {
    const digest = (bytes, skipped) => {
      const hash = { 32: sha256, 48: sha384, 64: sha512 }[outputLength];
      const hasher = key.length > 0 ? hmac.create(hash, key) : hash.create();
      (hasher.iHash ?? hasher).length += skipped;
      return hasher.update(bytes).digest();
    };
    return { unit: 256, digest };
  }
  if (name.includes('hash2l')) {
    const digest = (bytes, skipped) =>
      reference(key, name.startsWith('vec') ? [bytes] : bytes, () => bytes.length + skipped);
    return { unit: 31 * outputLength, digest };
  }
  // The digest depends on the count only through its remainder.
  return { unit: 16 * blockSize, digest: (bytes) => reference(key, bytes) };
}

const extremes = [2, 5, 16].map((streams) => decbrwhash({ prime: 1271, streams }));
const { macFields, ...others } = algorithms;
const declarations = [...Object.values(others), ...extremes].map(
  (algorithm) => declared.get(algorithm).declaration,
);

for (const backend of selection.available()) {
  // Its hash is that of `mac`, whose counts are tested below.
  test(`macFields on ${backend.name} keeps room for its last length`, () => {
    const { declaration } = declared.get(macFields);
    const driver = backend.loadHash(declaration);
    const near = () => {
      const state = driver.start(pattern('lcg', 32), undefined);
      const bytes = new Uint8Array(2 ** 15);
      bytes.set(state.bytes);
      new DataView(bytes.buffer).setBigUint64(8 + COUNT_AT.mac, BigInt(LIMIT - 20), true);
      return hasherOf(declaration, driver, { bytes });
    };
    refuses(() => near().update(new Uint8Array(13)), RangeError, 'past 2^53 - 1 bytes');
    expect(() => near().update('12345').next()).toThrow(RangeError);
    const tags = [near().update(new Uint8Array(12)), near().update('1234').next(), near().next()];
    expect(new Set(tags.map((hasher) => hasher.digest('hex'))).size).toBe(3);
  });

  describe.each(declarations)(`$name on ${backend.name}`, (declaration) => {
    const driver = backend.loadHash(declaration);
    const key = pattern('lcg', declaration.keyLength);
    const { unit, digest, hasStack } = kindOf(declaration, key);
    const period = pattern('lcg', unit);
    const repeated = (length) => new Uint8Array(length).map((_, i) => period[i % unit]);

    /** A hasher that is less than a unit short of `length`, and the count that it stands at. */
    function resumedNear(length) {
      const count = length - (length % unit);
      const state = driver.start(key, undefined);
      driver.update(state, period);
      const setCount = (bytes) =>
        new DataView(state.bytes.buffer).setBigUint64(
          COUNT_AT[declaration.name] ?? 0,
          BigInt(bytes),
          true,
        );
      // Where every group is the same, a level of the stack depends on its height alone, and the
      // group that makes one leaves those below as they were. So this is the message's true state.
      for (let groups = 2; hasStack && groups * unit <= count; groups *= 2) {
        setCount((groups - 1) * unit);
        driver.update(state, period);
      }
      setCount(count);
      return [hasherOf(declaration, driver, state), count];
    }

    const expected = (count, more) => hex(digest(repeated(unit + more), count - unit));

    test('the count passes each edge of 32 bits', () => {
      for (const edge of EDGES) {
        for (const more of [2100, 40_002]) {
          const [hasher, count] = resumedNear(edge - more / 2);
          const bytes = repeated(more);
          hasher.update(bytes.subarray(0, 7)).update(bytes.subarray(7));
          expect(hasher.digest('hex'), `${edge}`).toBe(expected(count, more));
        }
      }
    });

    test('the deepest stack is merged', () => {
      const deepest = unit * 2 ** Math.floor(Math.log2(LIMIT / unit) - 1e-9);
      const [hasher, count] = resumedNear(deepest - 64 * unit);
      expect(hasher.update(repeated(65 * unit)).digest('hex')).toBe(expected(count, 65 * unit));
    });

    test('a message may reach 2^53 − 1 bytes, and what would pass that changes nothing', () => {
      const [hasher, count] = resumedNear(LIMIT - 30_000);
      const room = LIMIT - count;
      const tooMuch = [new Uint8Array(room + 1), 'x'.repeat(room + 1), 'é'.repeat(100_000)];
      for (const data of tooMuch) {
        refuses(() => hasher.update(data), RangeError, 'past 2^53 - 1 bytes');
      }
      const bytes = repeated(room);
      hasher.update(bytes.subarray(0, -1));
      const twin = hasher.clone?.() ?? resumedNear(count)[0].update(bytes.subarray(0, -1));
      expect(twin.digest('hex')).toBe(expected(count, room - 1));

      hasher.update(bytes.subarray(-1));
      refuses(() => hasher.update('x'), RangeError, 'past 2^53 - 1 bytes');
      hasher.update('');
      // With HMAC's block in front, the reference's count is no longer exact.
      if (!declaration.name.startsWith('hmac')) {
        expect(hasher.digest('hex')).toBe(expected(count, room));
      }
    });
  });
}
