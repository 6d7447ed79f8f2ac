// `save` and `resume` of SHA-2.
import { sha256 as plain256 } from '@noble/hashes/sha2.js';
import { algorithms, fromHex, sha256, sha384, sha512 } from 'brwhash';
import { backends } from 'brwhash/backends';
import { expect, test } from 'vitest';
import { references } from '../reference/index.js';
import { detached, hex, pattern, utf8 } from '../support/bytes.js';
import { refuses } from '../support/errors.js';

const message = pattern('lcg', 400);
const NAMES = ['sha256', 'sha384', 'sha512'];

/** With the check that docs/algorithms.md defines. */
const checked = (bytes) => Uint8Array.of(...bytes, ...plain256(bytes).subarray(0, 16));

test('near the longest message, the update that passes it is the one that throws', () => {
  const start = sha256.create().save().slice(0, -16);
  new DataView(start.buffer).setBigUint64(8, 2n ** 53n - 64n, true);
  for (const hasher of [sha256.resume(checked(start)), sha256.resume(checked(start)).clone()]) {
    hasher.update(new Uint8Array(60)).update('abc');
    expect(() => hasher.update('d')).toThrow('past 2^53 - 1 bytes');
  }
});

test('version 1 of the format does not change', () => {
  const chain = '6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd19';
  const saved = checked(fromHex(`${hex(utf8('brwsha'))}01200300000000000000${chain}6162633dd8`));
  expect(sha256.create().update('abc\ud83d').save()).toEqual(saved);
  expect(sha256.resume(saved).update('\ude00').digest()).toEqual(plain256(utf8('abc😀')));

  const long = sha384.create().save();
  expect(hex(long.subarray(6, 24))).toBe('01300000000000000000cbbb9d5dc1059ed8');
  expect(long.subarray(-16)).toEqual(
    references.sha384(undefined, long.subarray(0, -16)).subarray(0, 16),
  );
});

test.each(NAMES)('%s goes on from any place, on any back end', (name) => {
  const digest = references[name](undefined, message);
  for (let at = 0; at <= 270; at++) {
    // Each has had other bytes in its block, which must not show.
    const hashers = backends.map((each, i) =>
      each.algorithms[name]
        .create()
        .update(message.subarray(0, at >> i))
        .update(message.subarray(at >> i, at)),
    );
    const saved = hashers.map((hasher) => hasher.save());
    expect(new Set(saved.map(hex)).size).toBe(1);
    const resumed = backends.map((each) => each.algorithms[name].resume(saved[0].buffer));
    expect(resumed[0].clone().save()).toEqual(saved[0]);
    for (const hasher of [...hashers, ...resumed])
      expect(hasher.update(message.subarray(at)).digest()).toEqual(digest);
  }
});

test('a length past 2^32 bytes survives', () => {
  const saved = sha256.create().update('a').save().slice(0, -16);
  saved[12] = 5;
  const plain = plain256.create().update(utf8('a'));
  plain.length += 5 * 2 ** 32;
  const hasher = sha256.resume(checked(saved));
  expect(hasher.save()).toEqual(checked(saved));
  expect(hasher.digest()).toEqual(plain.digest());
});

test.each(NAMES)('%s refuses a state with any bit changed, or of any other length', (name) => {
  const saved = algorithms[name].create().update(message).save();
  const bad = [Uint8Array.of(...saved, 0), new Uint8Array(2 ** 20)];
  for (let bit = 0; bit < 8 * saved.length; bit++)
    bad.push(saved.map((byte, i) => (i === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte)));
  for (let length = 0; length < saved.length; length++) bad.push(saved.subarray(0, length));
  for (const each of bad)
    refuses(() => algorithms[name].resume(each), RangeError, `${name}: saved is`);
});

test('an error names the cause', () => {
  const saved = sha256.create().save();
  const edited = (at, byte) => checked(saved.slice(0, -16).fill(byte, at, at + 1));
  refuses(() => sha512.resume(sha384.create().save()), RangeError, 'saved is a state of sha384');
  refuses(() => sha256.resume(edited(6, 2)), RangeError, 'later release');
  refuses(() => sha256.resume(edited(14, 0x20)), RangeError, 'damaged');
  refuses(() => sha256.resume(edited(48, 0x61)), RangeError, 'damaged');
  refuses(() => sha256.resume(utf8(hex(saved))), RangeError, "not from a hasher's save()");
  refuses(() => sha256.resume(hex(saved)), TypeError, 'saved must be the bytes');
  refuses(() => sha256.resume(detached(saved)), TypeError, 'saved is detached');
  const finished = sha256.create();
  finished.digest();
  expect(() => finished.save()).toThrow('has finished');
});

test('no keyed hasher can be saved', () => {
  for (const algorithm of Object.values(algorithms).filter(({ kind }) => kind !== 'hash')) {
    expect(['resume' in algorithm, 'save' in algorithm.create(algorithm.generateKey())]).toEqual([
      false,
      false,
    ]);
  }
});
