// The ciphers on random input, against libsodium.
import fc from 'fast-check';
import { test } from 'vitest';
import { pattern } from '../../support/bytes.js';
import { chachaCiphers, expectAgreement } from '../../support/ciphers.js';
import { bySodium } from '../../support/sodium.js';
import { SLOW } from '../support.js';
import { fuzz } from './fuzz.js';

const exactly = (length) => fc.uint8Array({ minLength: length, maxLength: length });

/** Of a length on a logarithmic scale. */
const data = fc
  .tuple(fc.constantFrom('lcg', 'ones', 'zeros'), fc.nat(17), fc.noBias(fc.nat()), fc.nat())
  .map(([name, bits, length, seed]) => pattern(name, length % 2 ** bits, seed));

test('every back end agrees with sodium-native', SLOW, async () => {
  const property = fc.property(
    exactly(32),
    exactly(24),
    data,
    data,
    (key, long, aad, plaintext) => {
      for (const { cipher } of chachaCiphers) {
        const input = { key, nonce: long.subarray(0, cipher.nonceLength), aad, plaintext };
        expectAgreement(cipher, { ...input, sealed: bySodium(cipher.name, input) });
      }
    },
  );
  await fuzz('ciphers', 500, property);
});
