// Hex and Base64, beside Node's codecs and the grammar that the docs give.
import { fromBase64, fromHex } from 'brwhash';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesTag, outputDigest } from '../../../src/encoding/digest.ts';
import { SLOW } from '../support.js';
import { fuzz, mutated } from './fuzz.js';

/** The neighbours of each range of digits, white space, and units whose low byte is a digit. */
const NEAR_MISSES = [...'/:@G`g[{+-_= \t\r\n\0\ufeff\u00a0\u0130\u0161\uff21\ud800\udc41', '0x'];
const DIGITS = [...'09afAFzZ'];

const asText = (bytes, encoding) => Buffer.from(bytes).toString(encoding);

test('fromHex takes just what is hex', SLOW, async () => {
  const good = fc
    .tuple(fc.uint8Array({ maxLength: 70 }), fc.boolean())
    .map(([bytes, upper]) => asText(bytes, 'hex')[upper ? 'toUpperCase' : 'toString']());
  const property = fc.property(mutated(good, [...NEAR_MISSES, ...DIGITS]), (text) => {
    const digits = /^\s*([0-9a-fA-F]*)\s*$/.exec(text)?.[1];
    if (digits === undefined)
      expect(() => fromHex(text)).toThrow(/^fromHex: text must be hex digits/);
    else if (digits.length % 2 === 1) expect(() => fromHex(text)).toThrow(RangeError);
    else expect(fromHex(text)).toEqual(new Uint8Array(Buffer.from(digits, 'hex')));
  });
  await fuzz('fromHex', 5000, property);
});

test('fromBase64 takes just what an encoder gives, with or without padding', SLOW, async () => {
  const spellings = (bytes) =>
    ['base64', 'base64url'].flatMap((encoding) => {
      const bare = asText(bytes, encoding).replaceAll('=', '');
      return [bare, bare + '='.repeat(-bare.length & 3)];
    });
  const good = fc
    .tuple(fc.uint8Array({ maxLength: 70 }), fc.nat(3))
    .map(([bytes, i]) => spellings(bytes)[i]);
  const property = fc.property(
    mutated(good, [...NEAR_MISSES, ...DIGITS, ',', '.', '^', '==']),
    (text) => {
      // Node decodes anything. If the text is an encoding at all, it is one of those bytes.
      const bytes = new Uint8Array(Buffer.from(text.trim(), 'base64'));
      if (spellings(bytes).includes(text.trim())) expect(fromBase64(text)).toEqual(bytes);
      else expect(() => fromBase64(text)).toThrow(/^fromBase64: text /);
    },
  );
  await fuzz('fromBase64', 5000, property);
});

test('a tag as text is spelt as Node spells it, and no other text verifies', SLOW, async () => {
  const digests = fc
    .oneof(fc.constantFrom(8, 16, 32, 48, 64), fc.integer({ min: 17, max: 63 }))
    .chain((length) => fc.uint8Array({ minLength: length, maxLength: length }));
  const encodings = fc.constantFrom('hex', 'base64', 'base64url');
  const cases = fc
    .tuple(digests, encodings, encodings, fc.nat(5))
    .chain(([digest, encoding, other, style]) => {
      const spelt = asText(digest, style === 0 ? other : encoding);
      const styled = { 1: spelt.toUpperCase(), 2: spelt.replaceAll('=', '') }[style];
      const start = fc.constant(styled ?? spelt);
      return fc.tuple(
        fc.constant(digest),
        fc.constant(encoding),
        mutated(start, [...NEAR_MISSES, ...DIGITS]),
      );
    });
  const property = fc.property(cases, ([digest, encoding, text]) => {
    const right = asText(digest, encoding);
    expect(outputDigest(digest.slice(), encoding)).toBe(right);
    const folded = encoding === 'hex' ? text.replace(/[A-F]/g, (c) => c.toLowerCase()) : text;
    expect(matchesTag(digest.slice(), text, encoding)).toBe(
      folded === right || (encoding === 'base64' && text === right.replaceAll('=', '')),
    );
  });
  await fuzz('hex and Base64 tags', 5000, property);
});
