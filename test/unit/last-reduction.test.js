// Messages whose value lands on p, and on each side of it, just before the last reduction.
import { expect, test } from 'vitest';
import { toBytes } from '../reference/numbers.js';
import { agree, decimated, named } from '../support/candidates.js';

/**
 * Under the key 1 no product is large, and a value rises with each block in a straight line. So
 * this raises block after block until the value reaches the target. Undefined if it falls short.
 */
function messageWorth(target, { field, value }, key, blocks, streams) {
  const { p, blockSize } = field;
  const message = new Uint8Array(blocks * blockSize);
  // In a BRW polynomial this multiplies the first block by 256, which lets it reach p.
  message[streams * blockSize] = 255;
  let reached = value(key, message);
  for (let i = 0; i < blocks && reached < target; i++) {
    if (i === streams) continue;
    const set = (block) => message.set(toBytes(block, blockSize), i * blockSize);
    set(1n);
    const slope = (value(key, message) - (reached % p) + p) % p;
    const wanted = (target - reached) / slope;
    const largest = 256n ** BigInt(blockSize) - 1n;
    const block = wanted < largest ? wanted : largest;
    set(block);
    reached += block * slope;
  }
  return reached === target ? message : undefined;
}

const candidates = [
  ...named.filter(({ reference }) => reference.field),
  decimated(1305, 7),
  decimated(1271, 7),
];

test.each(candidates.map((candidate) => [candidate.name, candidate]))('%s', (_, candidate) => {
  const { facts, reference } = candidate;
  const { p, blockSize } = reference.field;
  const key = new Uint8Array(facts.keyLength).fill(1, 0, 1);
  const blockByBlock = (algorithm, _key, message) => {
    const hasher = algorithm.create(key);
    for (let at = 0; at < message.length; at += blockSize) {
      hasher.update(message.subarray(at, at + blockSize));
    }
    return hasher.digest('hex');
  };

  for (let offset = -8n; offset <= 8n; offset++) {
    // Three rows stay in scalar code, and the longer messages go through the kernels.
    const found = [1, 4, 7]
      .flatMap((streams) =>
        [3, 7, 23].map((rows) => messageWorth(p + offset, reference, key, rows * streams, streams)),
      )
      .filter(Boolean);
    expect(found.length).toBeGreaterThan(1);
    for (const message of found) {
      expect(reference.value(key, message)).toBe((p + offset) % p);
      agree(candidate, key, message);
      agree(candidate, key, message, { 'block by block': blockByBlock });
    }
  }
});
