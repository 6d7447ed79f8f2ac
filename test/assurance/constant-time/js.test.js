// The generated JavaScript takes the same branches under any key and message: V8 counts each block.
import { Session } from 'node:inspector/promises';
import { setFlagsFromString } from 'node:v8';
import { afterAll, expect, test } from 'vitest';
import { pattern } from '../../support/bytes.js';
import { ciphersIn } from '../../support/cipher-cases.js';

// A call that an optimiser has inlined is not counted.
setFlagsFromString('--max-optimized-bytecode-size=0 --no-maglev');

const session = new Session();
session.connect();
afterAll(() => session.disconnect());
await session.post('Profiler.enable');
await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
// Only code that is compiled from here on has the counters.
const js = await import('brwhash/js');

/** The count of each block of the families that the work runs. */
async function blocksOf(work) {
  await session.post('Profiler.takePreciseCoverage');
  work();
  const { result } = await session.post('Profiler.takePreciseCoverage');
  return result
    .filter(({ url }) => url.includes('/dist/js/modules/'))
    .flatMap(({ functions }) => functions.filter(({ isBlockCoverage }) => isBlockCoverage))
    .flatMap(({ ranges }) => ranges.map(({ startOffset, count }) => `${startOffset}: ${count}`));
}

const SECRETS = [
  (length) => pattern('lcg', length, 1),
  (length) => pattern('lcg', length, 2),
  (length) => pattern('ones', length),
  (length) => new Uint8Array(length).fill(1, -1),
];

/** `uses` is given a key and a message. */
async function expectSameBranches(keyLength, uses) {
  for (const length of [1, 64, 100, 256, 1023, 5000, 20_001]) {
    const runs = [];
    // The first run also starts the module.
    for (const secret of [SECRETS[0], ...SECRETS]) {
      runs.push(await blocksOf(() => uses(secret(keyLength), secret(length))));
    }
    expect(runs[1].length).toBeGreaterThan(10);
    for (const run of runs.slice(2))
      expect(run, `a branch on a secret, at ${length} bytes`).toEqual(runs[1]);
  }
}

const hashes = [
  ...Object.values(js.algorithms),
  ...[3, 16].map((streams) => js.decbrwhash({ prime: 1305, streams })),
];

test.each(hashes.map((hash) => [hash.name, hash]))('%s', (name, hash) =>
  expectSameBranches(hash.keyLength, (key, message) => {
    const first = hash.kind === 'hash' ? [] : [key];
    const whole = /^vec|Fields$/.test(name) ? [message, message] : message;
    hash(...first, whole);
    hash.withKey?.(key)(whole);
    hash.batch?.(...first, Array(5).fill(whole));
    hash
      .create(...first)
      .update('x')
      .update(message)
      .digest();
  }),
);

test.each(ciphersIn(js))('$name', ({ encrypt, decrypt, keyLength, nonceLength }) => {
  const nonce = pattern('lcg', nonceLength);
  return expectSameBranches(keyLength, (key, message) =>
    decrypt(key, nonce, encrypt(key, nonce, message, { aad: message }), { aad: message }),
  );
});
