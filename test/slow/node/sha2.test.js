// Every kernel of SHA-2 and HMAC against OpenSSL.

import { createHash, createHmac } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bytesOf, holds, messages } from '../../support/arbitraries.js';
import { pattern } from '../../support/bytes.js';
import { allGive, named } from '../../support/candidates.js';
import { byDepth } from '../../support/depth.js';

const candidates = named.filter(({ name }) => /sha\d/i.test(name));

describe.each(candidates)('$name', (candidate) => {
  const hash = candidate.name.slice(-6).toLowerCase();
  const start = (key) =>
    candidate.facts.kind === 'hash' ? createHash(hash) : createHmac(hash, key);
  const expected = (key, message) => start(key).update(message).digest('hex');
  const keys = fc.oneof(
    bytesOf(fc.integer({ min: 1, max: 300 })),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 70, size: 'max' }),
  );

  test('every length to 2,100 bytes, whole and in two pieces', () => {
    for (let length = 0; length <= 2100; length++) {
      const [key, message] = [pattern('lcg', 1 + (length % 200)), pattern('lcg', length)];
      const digest = expected(key, message);
      allGive(candidate, digest, key, message);
      for (const cut of [1, length >> 1, length - 1]) {
        allGive(candidate, digest, key, message, { [`cut at ${cut}`]: inPieces([cut]) });
      }
    }
  });

  test('every cut of 2,100 bytes', () => {
    const message = pattern('lcg', 2100);
    const routes = Array.from({ length: 2101 }, (_, cut) => [`cut at ${cut}`, inPieces([cut])]);
    allGive(candidate, expected('key', message), 'key', message, Object.fromEntries(routes));
  });

  test('any key, message and split', () => {
    const cuts = fc.array(fc.oneof(fc.nat(300), fc.nat(2100), fc.nat(70_000)), { maxLength: 30 });
    holds(byDepth({ ci: 200, all: 1000 }), keys, messages, cuts, (key, message, at) => {
      const sorted = at.toSorted((a, b) => a - b);
      allGive(candidate, expected(key, message), key, message, { split: inPieces(sorted) });
    });
  });

  test('any batch, whose lanes end at different times', () => {
    const batches = fc.array(bytesOf(fc.oneof(fc.nat(300), fc.nat(2100))), {
      maxLength: 40,
      size: 'max',
    });
    holds(byDepth({ ci: 60, all: 300 }), keys, batches, (key, batch) => {
      const digests = batch.map((message) => expected(key, message)).join();
      allGive(candidate, digests, key, batch, {
        batch: (algorithm) => algorithm.batch(key, batch, 'hex').join(),
      });
    });
  });

  const tags = candidate.name === 'hmacSha256' ? [] : ['long'];
  test('lengths past 2^32 bits and 2^32 bytes', { tags }, () => {
    const lengths = [2 ** 29, 2 ** 32].flatMap((n) => [n - 1, n, n + 64]);
    // All kernels share the code that counts, but a size in Wasm has 32 bits.
    const inWasm = (host) => host === 'wasm-simd128' && candidate.facts.kind === 'hash';
    const versions = candidate.versions.filter(([host], i) => i === 0 || inWasm(host));
    const piece = pattern('lcg', 2 ** 20);
    const hashers = versions.map(([, algorithm]) => algorithm.create('key'));
    // OpenSSL's HMAC cannot be copied, so it runs to the last length only.
    const peer = start('key');
    let done = 0;
    for (const length of lengths) {
      while (done < length) {
        const data = piece.subarray(0, length - done);
        for (const hasher of [peer, ...hashers]) hasher.update(data);
        done += data.length;
      }
      const digest = (length === lengths.at(-1) ? peer : peer.copy?.())?.digest('hex');
      if (digest === undefined) continue;
      expect(hashers.map((hasher) => hasher.clone().digest('hex'))).toEqual(
        hashers.map(() => digest),
      );
    }
  });
});

function inPieces(cuts) {
  return (algorithm, key, message) => {
    const hasher = algorithm.create(key);
    for (const [i, end] of [...cuts, undefined].entries())
      hasher.update(message.subarray(cuts[i - 1] ?? 0, end));
    return hasher.digest('hex');
  };
}
