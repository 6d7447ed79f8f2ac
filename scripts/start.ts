// npm start [-- FILE]: authenticates a file, or a sample, and shows the tag, back end and speed.

import type { VerifyingPreparedKey } from 'brwhash';
import { chunksOf, LONGEST_CHUNK } from '../src/cli/files.js';
import { causeOf, fromUnicode } from '../src/cli/output.js';
import { typedPath } from './arguments.js';
import { buildPackage } from './build/package.js';

const USAGE =
  'usage: npm start [-- FILE]    (set BRWHASH_KEY to 64 hex digits to use your own key)';

/** Byte i is i mod 251. Its first 32 bytes are also the public key that tags it. */
const sample = new Uint8Array(2 ** 20).map((_, i) => i % 251);

interface Result {
  readonly tag: string;
  readonly length: number;
  /** Spent hashing, not reading. */
  readonly milliseconds: number;
}

/** One pass is too short to time, so this gives the mean of a tenth of a second. */
function authenticateBytes(key: VerifyingPreparedKey, bytes: Uint8Array): Result {
  const tag = key(bytes, 'hex');
  const start = performance.now();
  let passes = 0;
  for (; performance.now() - start < 100; passes += 16) {
    for (let i = 0; i < 16; i++) key(bytes);
  }
  return { tag, length: bytes.length, milliseconds: (performance.now() - start) / passes };
}

function authenticateFile(key: VerifyingPreparedKey, path: string): Result {
  const hasher = key.create();
  try {
    let length = 0;
    let milliseconds = 0;
    for (const chunk of chunksOf(fromUnicode(path))) {
      const isShort = length === 0 && chunk.length < LONGEST_CHUNK;
      const start = performance.now();
      hasher.update(chunk);
      milliseconds += isShort
        ? authenticateBytes(key, chunk).milliseconds
        : performance.now() - start;
      length += chunk.length;
    }
    return { tag: hasher.digest('hex'), length, milliseconds };
  } finally {
    hasher.destroy();
  }
}

/** Runs a step. If it fails, says why in one line and exits. */
async function attempt<T>(subject: string, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    console.error(`${subject}: ${causeOf(error)}`);
    process.exit(1);
  }
}

const args = process.argv.slice(2);
if (args.includes('--help') || args.includes('-h')) {
  console.log(USAGE);
  process.exit(0);
}
if (args.length > 1) {
  console.error(USAGE);
  process.exit(2);
}

await buildPackage();
const { backend, fromHex, mac } = await attempt('cannot start', () => import('brwhash'));

/** The key in hex, and what to say of it. A tag under a public key would prove nothing of a file. */
function chooseKey(): [digits: string, words: string] {
  if (process.env.BRWHASH_KEY !== undefined) return [process.env.BRWHASH_KEY, 'from BRWHASH_KEY'];
  if (path === undefined) {
    const digits = Buffer.from(sample.subarray(0, mac.keyLength)).toString('hex');
    return [digits, '000102…1f, a public demonstration key (set BRWHASH_KEY to use your own)'];
  }
  const digits = mac.generateKey('hex');
  return [
    digits,
    `${digits}, new and random (keep it secret, and set BRWHASH_KEY to use it again)`,
  ];
}

const path = args.at(0);
const [keyDigits, keyWords] = chooseKey();
const key = await attempt('BRWHASH_KEY must be 64 hex digits', () =>
  mac.withKey(fromHex(keyDigits)),
);

// Also the warm-up: the engine optimises Wasm only after it has run for a while.
const sampled = authenticateBytes(key, sample);

const { tag, length, milliseconds } =
  path === undefined
    ? sampled
    : await attempt(`cannot read ${path}`, () => authenticateFile(key, typedPath(path)));
key.destroy();

const time =
  milliseconds < 1 ? `${(milliseconds * 1e3).toFixed(1)} µs` : `${milliseconds.toFixed(1)} ms`;
console.log(`message   ${path ?? 'a built-in sample'}, ${length.toLocaleString('en')} bytes
key       ${keyWords}
tag       ${tag}
back end  ${backend().name} (${backend().reason})
speed     ${(length / milliseconds / 1e6).toFixed(2)} GB/s (${time} of hashing)`);
