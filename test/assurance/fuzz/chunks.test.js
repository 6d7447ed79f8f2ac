// Signed and encrypted streams, edited at random and cut into random pieces, against what the edit must do.
import { VerificationError } from 'brwhash';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hex, pattern } from '../../support/bytes.js';
import { drained, inHex, joined, through } from '../../support/signed.js';
import { KINDS } from '../../support/stream-kinds.js';
import { SLOW } from '../support.js';
import { fuzz } from './fuzz.js';

const key = pattern('lcg', 32);

/** Each takes the header and the records, two numbers, and the parts of another stream. */
const EDITS = {
  drop: (parts, i) => parts.toSpliced(i % parts.length, 1),
  repeat: (parts, i, j) => parts.toSpliced(i % (parts.length + 1), 0, parts[j % parts.length]),
  replace: (parts, i, j) => parts.with(i % parts.length, parts[j % parts.length]),
  foreign: (parts, i, _, other) => parts.with(i % parts.length, other[i % other.length]),
  cut: (parts, i) => parts.slice(0, 1 + (i % parts.length)),
  shorten: (parts, i, j) => inPart(parts, i, (part) => part.slice(0, j % (part.length + 1))),
  lengthen: (parts, i, j) => inPart(parts, i, (part) => joined([part, pattern('lcg', j % 40)])),
  flip: (parts, i, j) =>
    inPart(parts, i, (part) =>
      part.map((byte, at) => (at === j % part.length ? byte ^ (1 << (i % 8)) : byte)),
    ),
};

const inPart = (parts, i, edit) => parts.with(i % parts.length, edit(parts[i % parts.length]));

const cases = fc.record({
  size: fc.integer({ min: 1024, max: 1100 }),
  chunks: fc.nat(4),
  more: fc.oneof(fc.integer({ min: -17, max: 17 }), fc.nat(1023)),
  edits: fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(), fc.nat()), {
    maxLength: 2,
  }),
  pieces: fc.array(fc.oneof(fc.nat(50), fc.nat(2500)), { maxLength: 12 }),
  range: fc.tuple(fc.nat(), fc.nat()),
});

function piecesOf(bytes, lengths) {
  let at = 0;
  const pieces = lengths.map((length) => {
    at += length;
    return bytes.subarray(at - length, at);
  });
  return [...pieces, bytes.subarray(at)];
}

test.for(KINDS)(
  '$name: a reader gives the chunks that are intact, and no other',
  SLOW,
  async (kind) => {
    const { read, open, headerLength, headerFor, partsOf } = kind;
    const property = fc.asyncProperty(
      cases,
      async ({ size, chunks, more, edits, pieces, range }) => {
        const data = pattern('lcg', Math.max(0, chunks * size + more));
        const parts = partsOf(key, headerFor(size), data);
        const other = partsOf(key, headerFor(size, 2), data);
        const edit = (all, [name, i, j]) => (all.length > 0 ? EDITS[name](all, i, j, other) : all);
        const [good, bytes] = [joined(parts), joined(edits.reduce(edit, parts))];
        // Enough foreign parts make up the other stream, which is authentic too.
        fc.pre(hex(bytes.subarray(0, headerLength)) !== hex(other[0]) || edits.length < 2);

        const isSame = (start, end) =>
          hex(bytes.subarray(start, end)) === hex(good.subarray(start, end));
        const at = (index) => headerLength + index * (size + 16);
        const last = parts.length - 2;
        const isIntact = (index) =>
          isSame(0, headerLength) && isSame(at(index), index === last ? undefined : at(index + 1));
        /** From `start`, up to the first chunk that is not intact. */
        function expected(start, end) {
          for (let index = Math.floor(start / size); index * size < end; index++) {
            if (isIntact(index)) continue;
            return {
              bytes: hex(data.subarray(start, index * size)),
              error: expect.any(VerificationError),
            };
          }
          return { bytes: hex(data.subarray(start, end)), error: undefined };
        }

        const streamed = await through(read(key), piecesOf(bytes, pieces));
        expect(inHex(streamed)).toEqual(expected(0, Math.max(data.length, 1)));

        const opening = open(key, new Blob([bytes]));
        if (!isIntact(last)) return void (await expect(opening).rejects.toThrow(VerificationError));
        const [start, end] = range.map((x) => x % (data.length + 1)).sort((a, b) => a - b);
        const file = await opening;
        expect(file.size).toBe(data.length);
        if (start < end)
          expect(inHex(await drained(file.read(start, end)))).toEqual(expected(start, end));
      },
    );
    await fuzz(`${kind.name} streams`, 2000, property);
  },
);
