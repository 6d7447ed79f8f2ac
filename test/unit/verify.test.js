import { describe, expect, test } from 'vitest';
import { detached, hex } from '../support/bytes.js';
import { sampleSubjects } from '../support/depth.js';
import { hasFixedKey } from '../support/shapes.js';
import { keyed, subjects } from '../support/subjects.js';

for (const { title, algorithm, key } of sampleSubjects(subjects).filter(
  (each) => each.algorithm.kind !== 'universal',
)) {
  const message = 'a message';
  const tag = algorithm(key, message);

  describe.each([
    ['one call', (...args) => algorithm.verify(key, message, ...args)],
    ['prepared key', (...args) => keyed(algorithm, key).verify(message, ...args)],
    [
      'hasher',
      (...args) => {
        const hasher = algorithm.create(key).update(message);
        return (hasher.clone?.() ?? hasher).verify(...args);
      },
    ],
  ])(`${title}: verify by %s`, (_, verify) => {
    test('accepts the tag in every form', () => {
      for (const form of [
        tag,
        tag.slice().buffer,
        new DataView(tag.slice().buffer),
        hex(tag),
        hex(tag).toUpperCase(),
      ]) {
        expect(verify(form)).toBe(true);
      }
      for (const encoding of ['hex', 'base64', 'base64url']) {
        expect(verify(algorithm(key, message, encoding), encoding)).toBe(true);
        expect(verify(tag, encoding)).toBe(true);
      }
    });

    test('takes `base64` with all of its padding or none, and `base64url` with none', () => {
      for (const encoding of ['base64', 'base64url']) {
        const bare = algorithm(key, message, encoding).replaceAll('=', '');
        const padding = '='.repeat(-bare.length & 3);
        for (const end of ['', '=', '==', '===', '\0', '\0\0', 'A', 'AA']) {
          expect(verify(bare + end, encoding)).toBe(
            end === '' || (encoding === 'base64' && end === padding),
          );
        }
      }
    });

    test('refuses a tag with any one bit changed', () => {
      for (let bit = 0; bit < 8 * tag.length; bit++) {
        const forged = tag.slice();
        forged[bit >> 3] ^= 1 << (bit & 7);
        expect([verify(forged), verify(hex(forged))]).toEqual([false, false]);
      }
    });

    test('refuses text with any one bit changed, but for the case of hex', () => {
      const wrong = [];
      for (const encoding of ['hex', 'base64', 'base64url']) {
        const text = algorithm(key, message, encoding);
        for (let i = 0; i < text.length; i++) {
          for (let bit = 0; bit < 16; bit++) {
            const changed = String.fromCharCode(text.charCodeAt(i) ^ (1 << bit));
            const sameDigit = encoding === 'hex' && changed === text[i].toUpperCase();
            const forged = text.slice(0, i) + changed + text.slice(i + 1);
            if (verify(forged, encoding) !== sameDigit) wrong.push({ encoding, forged });
          }
        }
      }
      expect(wrong).toEqual([]);
    });

    test('answers false to a missing, malformed or wrong-length tag', () => {
      const revoked = Proxy.revocable({}, {});
      revoked.revoke();
      const tags = [
        ...[undefined, null, 0, true, 1n, Symbol(), {}, revoked.proxy, [...tag], [hex(tag)]],
        ...['', hex(tag).slice(2), `${hex(tag)}00`, ` ${hex(tag)}`, 'z'.repeat(2 * tag.length)],
        ...[new Uint8Array(0), tag.slice(0, -1), Uint8Array.of(...tag, 0), Uint16Array.from(tag)],
        ...[detached(tag.slice()), detached(tag.slice().buffer), algorithm(key, message, 'base64')],
      ];
      expect(tags.map((each) => verify(each))).toEqual(tags.map(() => false));
    });

    test('throws on an unknown encoding', () => {
      for (const encoding of ['utf8', 'HEX', null, tag]) {
        expect(() => verify(tag, encoding)).toThrow(TypeError);
        expect(() => verify(tag, encoding)).toThrow(`${algorithm.name}: encoding must be`);
      }
    });
  });

  test(`${title}: another key or message does not verify`, () => {
    if (key.length > 0) expect(algorithm.verify(algorithm.generateKey(), message, tag)).toBe(false);
    expect(algorithm.verify(key, `${message}\0`, tag)).toBe(false);
  });

  test(`${title}: a bad key or message throws, even with no tag`, () => {
    if (hasFixedKey(algorithm))
      expect(() => algorithm.verify(key.slice(1), message)).toThrow(RangeError);
    expect(() => algorithm.verify(key, undefined)).toThrow(TypeError);
  });

  test(`${title}: verify finishes a hasher, unless it throws`, () => {
    const hasher = algorithm.create(key).update(message);
    expect(() => hasher.verify(tag, 'utf8')).toThrow(TypeError);
    const other = algorithm.create(key).update(message);
    expect([hasher.verify(tag), other.verify(undefined)]).toEqual([true, false]);
    for (const each of [hasher, other]) expect(() => each.verify(tag)).toThrow('finished');
  });
}
