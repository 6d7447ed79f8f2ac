import { fromHex } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { hex, messageOf } from '../support/bytes.js';
import { allGive, asDeclared, decimated, masked } from '../support/candidates.js';
import { byDepth } from '../support/depth.js';
import { routesOf } from '../support/subjects.js';

const files = import.meta.glob('../vectors/*.json', { import: 'default' });
const byName = (name) => asDeclared.find((candidate) => candidate.name === name);

/** For each file, the candidate that a case is about. */
const choosers = {
  ...Object.fromEntries(asDeclared.map((candidate) => [candidate.name, () => candidate])),
  'decbrwhash-streams': ({ prime, streams }) => decimated(prime, streams),
  'wegman-carter': ({ hash, nonce }) => masked(byName(hash), fromHex(nonce)),
  rfc8439: () => byName('poly1305'),
};

for (const [file, choose] of Object.entries(choosers)) {
  const cases = (await files[`../vectors/${file}.json`]()).map((item) => ({
    ...item,
    candidate: choose(item),
    key: fromHex(item.key),
    message: messageOf(item, fromHex),
  }));

  describe(`vectors in ${file}.json`, () => {
    test('the reference', () => {
      expect(cases.length).toBeGreaterThan(0);
      for (const { candidate, key, message, bits, digest } of cases) {
        expect(hex(candidate.reference(key, message, bits))).toBe(digest);
      }
    });

    test('every back end', () => {
      for (const { candidate, key, message, bits, digest } of cases) {
        const byBits = { [`${bits} bits`]: (hash) => hash.bits(key, message, bits, 'hex') };
        const oneCall = { 'one call': (algorithm) => algorithm(key, message, 'hex') };
        const routes = byDepth({ quick: oneCall, all: routesOf(candidate.facts, message) });
        allGive(candidate, digest, key, message, bits === undefined ? routes : byBits);
      }
    });
  });
}
