// The addon's `hashFiles`, which the command calls for a group of small files.
import { algorithms, mac } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { detached, pattern } from '../../support/bytes.js';
import { key, workplace } from '../../support/command.js';
import { loadAddon } from '../../support/process.js';

const bound = (name) => loadAddon().bind('native-portable', name).hashFiles;

describe.runIf(process.platform === 'linux')('hashFiles', () => {
  const files = { a: 'a', b: 'b', empty: '', most: 'x'.repeat(65_535), long: 'x'.repeat(65_536) };

  function hash(place, names, { isInTree = 0, expected } = {}) {
    const paths = Buffer.concat(names.flatMap((name) => [place.pathOf(name), Buffer.of(0)]));
    const digests = expected ? Buffer.from(expected.join('')) : Buffer.alloc(32 * names.length);
    const marks = new Uint8Array(names.length);
    const count = bound('mac')(key, paths, isInTree, expected ? 1 : 0, digests, marks);
    return { marks: [...marks.subarray(0, count)], digests: digests.toString().match(/.{32}/gs) };
  }

  test('hashes small regular files, and skips all else', () => {
    const place = workplace({ ...files, '\xff': 'c' });
    const names = ['a', 'empty', 'most', 'long', 'absent', '.', 'x'.repeat(5000), '\xff'];
    const { marks, digests } = hash(place, names);
    expect(marks).toEqual([1, 0, 1, 0, 0, 0, 0, 1]);
    expect(digests.filter((_, i) => marks[i])).toEqual(
      ['a', files.most, 'c'].map((text) => mac(key, text, 'hex')),
    );
  });

  test('follows a link only outside a tree', () => {
    const place = workplace(files);
    place.shell('ln -s a link');
    expect(hash(place, ['link', 'b']).marks).toEqual([1, 1]);
    expect(hash(place, ['link', 'b'], { isInTree: 1 }).marks).toEqual([0, 1]);
  });

  test.each([0, 1])('stops after a pipe, and does not wait for it (isInTree %i)', (isInTree) => {
    const place = workplace(files);
    place.shell('mkfifo pipe');
    const names = [...Array(500).fill('a'), 'pipe', ...Array(500).fill('b')];
    expect(hash(place, names, { isInTree }).marks).toEqual([...Array(500).fill(1), 0]);
  });

  test('compares every digit, and gives away no tag', () => {
    const tag = mac(key, 'a', 'hex');
    const wrong = [...tag].map((_, i) => `${tag.slice(0, i)}x${tag.slice(i + 1)}`);
    const expected = [tag, ...wrong];
    expect(hash(workplace(files), Array(33).fill('a'), { expected })).toEqual({
      marks: [1, ...Array(32).fill(0)],
      digests: expected,
    });
  });

  const good = () => [key, Buffer.from('\0\0'), 0, 0, new Uint8Array(64), new Uint8Array(2)];

  test.each([
    ['a short key', 0, new Uint8Array(31).fill(1)],
    ['a wiped key', 0, new Uint8Array(32)],
    ['too few names', 1, Buffer.from('\0')],
    ['too many names', 1, Buffer.from('\0\0\0')],
    ['detached names', 1, detached(new Uint8Array(2))],
    ['a flag of 2', 2, 2],
    ['a flag of -1', 3, -1],
    ['short digests', 4, new Uint8Array(63)],
    ['too many marks', 5, new Uint8Array(1025)],
  ])('refuses %s', (_, index, value) => {
    expect(bound('mac')(...good())).toBe(2);
    expect(() => bound('mac')(...good().with(index, value))).toThrow(RangeError);
  });

  test('refuses an argument of the wrong type', () => {
    for (const index of good().keys()) {
      for (const value of [undefined, null, 'text', {}, [], 1n, new ArrayBuffer(64)]) {
        expect(() => bound('mac')(...good().with(index, value))).toThrow(/^mac: /);
      }
    }
  });

  test.each([
    ['poly1305', algorithms.poly1305.keyLength],
    ['wegmanCarter(decbrwhash1305)', 32 + algorithms.decbrwhash1305.keyLength],
  ])('refuses %s, whose key is not for many messages', (name, keyLength) => {
    const hashFiles = bound(name);
    expect(() => hashFiles(...good().with(0, pattern('lcg', keyLength)))).toThrow(RangeError);
  });
});
