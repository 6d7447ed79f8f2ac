// Tags apart from their chunks.
import { fromHex, VerificationError } from 'brwhash';
import { chunks, verifyStream } from 'brwhash/chunks';
import { describe, expect, test } from 'vitest';
import { hex, pattern, utf8 } from '../support/bytes.js';
import { refuses } from '../support/errors.js';
import {
  flipped,
  gives,
  headerFor,
  inHex,
  joined,
  partsOf,
  streamKey,
  tagOf,
  through,
} from '../support/signed.js';
import vectors from '../vectors/chunks.json';

const S = 1024;
const key = pattern('lcg', 32);
const header = headerFor(S);
const data = pattern('lcg', 3 * S + 100);

const verified = async (pieces) => inHex(await through(verifyStream(key), pieces));

test.each(vectors)('the vector of $length bytes', (item) => {
  const [own, head, { context }] = [fromHex(item.key), fromHex(item.header), item];
  const parts = partsOf(own, head, pattern(item.pattern, item.length), context);
  const apart = chunks(own, { context, header: head });
  for (const [i, tag] of item.tags.entries()) {
    const place = [i, parts[i + 1].slice(0, -16), i === item.tags.length - 1];
    expect([apart.tag(...place, 'hex'), apart.verify(...place, tag)]).toEqual([tag, true]);
  }
});

test.each([0, S - 1, 2 ** 24 + 1, 2 ** 32 - 1])('a header of size %i is refused', (size) => {
  refuses(() => chunks(key, { header: headerFor(size) }), VerificationError, 'not authentic');
});

describe('chunks', () => {
  const chunk = data.subarray(0, S);

  test('makes the tags of a stream, and goes on from its header', async () => {
    const first = chunks(key, { chunkSize: S });
    const later = chunks(key, { header: first.header, chunkSize: S });
    const tags = [first.tag(0, chunk, false), later.tag(1, 'é', true, new Uint8Array(16))];
    const pieces = [first.header, chunk, tags[0], utf8('é'), tags[1]];
    expect(await verified(pieces)).toEqual(gives(joined([chunk, utf8('é')])));
    expect([later.chunkSize, chunks(key).chunkSize]).toEqual([S, 65_536]);
  });

  test.each([2 ** 32 - 1, 2 ** 32, 2 ** 53 - 1])('counts to %i', (index) => {
    const expected = tagOf(streamKey(key, header), index, chunk, false);
    expect(chunks(key, { header }).tag(index, chunk, false, 'hex')).toBe(hex(expected));
  });

  test('a tag holds for one chunk in one place', () => {
    const apart = chunks(key, { header });
    const tag = apart.tag(1, chunk, false, 'base64url');
    const holds = (...place) => apart.verify(...place, 'base64url');
    expect(holds(1, chunk, false, tag)).toBe(true);
    expect([
      holds(2, chunk, false, tag),
      holds(1, chunk, true, tag),
      holds(1, flipped(chunk, 9), false, tag),
      holds(1, chunk, false, tag.slice(1)),
      holds(1, chunk, false, undefined),
      holds(1, '\ud800', true, tag),
    ]).not.toContain(true);
  });

  test.each([
    [0, 0, false],
    [0, S - 1, false],
    [0, S + 1, false],
    [0, S + 1, true],
    [1, 0, true],
  ])('chunk %i cannot have %i bytes (last: %s)', (index, length, isLast) => {
    const [apart, bytes] = [chunks(key, { header }), data.subarray(0, length)];
    refuses(() => apart.tag(index, bytes, isLast), RangeError, `got ${length}`);
    const tag = tagOf(streamKey(key, header), index, bytes, isLast);
    expect(apart.verify(index, bytes, isLast, tag)).toBe(false);
  });

  test('refuses bad arguments, and any call once it is destroyed', () => {
    const apart = chunks(key, { header });
    refuses(() => apart.tag(-1, chunk, false), RangeError, 'chunks.tag: index must be');
    refuses(() => apart.verify('0', chunk, false), TypeError, 'chunks.verify: index must be');
    refuses(() => apart.verify(0, chunk, 'false'), TypeError, 'isLast must be true or false');
    refuses(() => apart.tag(0, [1], true), TypeError, 'bytes must be a string or bytes');
    refuses(() => apart.tag(0, chunk, true, 'utf8'), TypeError, 'chunks.tag: output must be');
    refuses(() => chunks(key, { header: hex(header) }), TypeError, 'decode hex with fromHex');
    refuses(() => chunks(key, { header: null }), TypeError, 'header must be bytes');
    refuses(() => chunks(key, { header: header.slice(1) }), VerificationError, 'not authentic');
    refuses(() => chunks(key, { header, chunkSize: 2048 }), RangeError, 'the header is 1024');
    apart.destroy();
    refuses(() => apart.tag(0, chunk, true), Error, 'the key has been destroyed');
  });
});
