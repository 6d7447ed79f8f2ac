import { fromHex, wegmanCarter } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { wegmanCarter as plainWegmanCarter } from './reference/wegman-carter.js';
import { hex, pattern } from './support/bytes.js';
import { allGive, decimated, named } from './support/candidates.js';
import { underNonce } from './support/subjects.js';

const files = import.meta.glob('./vectors/*.json', { import: 'default' });
const byName = (name) => named.find((candidate) => candidate.name === name);

function masked({ reference, versions }, nonce) {
  const macs = versions.map(([backend, hash]) => [backend, underNonce(wegmanCarter(hash), nonce)]);
  return {
    facts: macs[0][1],
    reference: (key, message) => plainWegmanCarter(reference, key, nonce, message),
    versions: macs,
  };
}

/** For each file, the candidate that a case is about. */
const choosers = {
  ...Object.fromEntries(named.map((candidate) => [candidate.name, () => candidate])),
  'decbrwhash-streams': ({ prime, streams }) => decimated(prime, streams),
  'wegman-carter': ({ hash, nonce }) => byName(hash) && masked(byName(hash), fromHex(nonce)),
  rfc8439: () => byName('poly1305'),
};

for (const [file, choose] of Object.entries(choosers)) {
  const all = await files[`./vectors/${file}.json`]();
  const cases = all.filter(choose).map((item) => ({
    ...item,
    candidate: choose(item),
    key: fromHex(item.key),
    message:
      item.message === undefined ? pattern(item.pattern, item.length) : fromHex(item.message),
  }));

  describe(`vectors in ${file}.json`, () => {
    test('the reference', () => {
      expect(cases.length).toBeGreaterThan(0);
      for (const { candidate, key, message, bits, digest } of cases) {
        expect(hex(candidate.reference(key, message, bits))).toBe(digest);
      }
    });

    test('every back end, by every route', () => {
      for (const { candidate, key, message, bits, digest } of cases) {
        const byBits = { [`${bits} bits`]: (hash) => hash.bits(key, message, bits, 'hex') };
        allGive(candidate, digest, key, message, bits === undefined ? undefined : byBits);
      }
    });

    if (cases.length < all.length) {
      test(`${all.length - cases.length} other cases`, ({ skip }) =>
        skip('they are for hashes that the package does not have'));
    }
  });
}
