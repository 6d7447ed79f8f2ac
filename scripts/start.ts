// npm start [-- FILE]: authenticates a file, or a sample, and shows the tag, back end and speed.
import { createReadStream } from 'node:fs';
import { exitWith, readArguments, typedPath } from './arguments.js';
import { buildPackage } from './build/package.js';

const USAGE = 'usage: npm start [-- FILE]  (set BRWHASH_KEY to 64 hex digits to use your own key)';
const [path, ...extra] = readArguments(USAGE, { allowPositionals: true }).positionals;
if (extra.length > 0) exitWith(USAGE);

/** Runs a step. If it fails, says why in one line and exits. */
async function attempt<T>(subject: string, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    exitWith(`${subject}: ${(error as Error).message.replace(/^E[A-Z]+: /, '')}`, 1);
  }
}

await buildPackage();
const { backend, fromHex, mac } = await attempt('cannot start', () => import('brwhash'));

/** Byte i is i mod 251. Its first 32 bytes are also the public key that tags it. */
const sample = Buffer.alloc(2 ** 20).map((_, i) => i % 251);

/** The key in hex, and what to say of it. A file never gets the public key. */
function chooseKey(): [hex: string, description: string] {
  if (process.env.BRWHASH_KEY !== undefined) return [process.env.BRWHASH_KEY, 'from BRWHASH_KEY'];
  const hex = path ? mac.generateKey('hex') : Buffer.from(sample).toString('hex', 0, mac.keyLength);
  return path
    ? [hex, `${hex}, new and random (keep it secret, and set BRWHASH_KEY to use it again)`]
    : [hex, '000102…1f, a public demonstration key (set BRWHASH_KEY to use your own)'];
}

const [hex, description] = chooseKey();
const key = await attempt('BRWHASH_KEY must be 64 hex digits', () => mac.withKey(fromHex(hex)));

const hasher = key.create();
let length = 0;
await attempt(`cannot read ${path}`, async () => {
  for await (const chunk of path ? createReadStream(typedPath(path)) : [sample]) {
    hasher.update(chunk);
    length += chunk.length;
  }
});

/** In GB/s. One pass is too short to time, so this takes the mean of a tenth of a second. */
function speedOn(bytes: Uint8Array): number {
  const start = performance.now();
  let passes = 0;
  for (; performance.now() - start < 100; passes += 16) for (let i = 0; i < 16; i++) key(bytes);
  return (passes * bytes.length) / (performance.now() - start) / 1e6;
}

// The engine optimizes Wasm only after it has run for a while.
speedOn(sample);
const timed = sample.subarray(0, length);
console.log(`message   ${path ?? 'a built-in sample'}, ${length.toLocaleString('en')} bytes
key       ${description}
tag       ${hasher.digest('hex')}
back end  ${backend().name} (${backend().reason})
speed     ${speedOn(timed).toFixed(2)} GB/s (on ${timed.length.toLocaleString('en')} bytes in memory)`);
