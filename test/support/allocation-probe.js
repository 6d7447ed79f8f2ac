// node allocation-probe.js
// Prints the bytes that each form of call takes from the heap, by name, as JSON.
import { getHeapStatistics } from 'node:v8';
import { backend, decbrwhash1305, hmacSha256, mac, sha256, wegmanCarter } from 'brwhash';
import { pattern } from './bytes.js';

const CALLS = 500;

/** The least of many rounds, since the compiler allocates too. A collection spoils a round. */
function bytesPerCall(call, message, output) {
  let least = Number.MAX_VALUE;
  for (let round = 0; round < 10; round++) {
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < CALLS; i++) call(message, output);
    const growth = getHeapStatistics().used_heap_size - before;
    if (growth >= 0) least = Math.min(least, growth / CALLS);
  }
  return least;
}

const key = pattern('lcg', 32);
const masked = wegmanCarter(decbrwhash1305);
const [maskedKey, nonce] = [masked.generateKey(), masked.generateNonce()];
const preparedMasked = masked.withKey(maskedKey);

const calls = {
  mac: [16, (message, output) => mac(key, message, output)],
  'prepared mac': [16, mac.withKey(key)],
  hmacSha256: [32, (message, output) => hmacSha256(key, message, output)],
  sha256: [32, sha256],
  wegmanCarter: [16, (message, output) => masked(maskedKey, nonce, message, output)],
  'prepared wegmanCarter': [16, (message, output) => preparedMasked(nonce, message, output)],
};

const messages = {
  empty: new Uint8Array(0),
  short: pattern('lcg', 64),
  long: pattern('lcg', 2000),
  'short text': 'short',
  'other short text': 'é€😀',
  // Wasm needs a view of each of these.
  ...(backend().name.startsWith('native') && {
    ArrayBuffer: new ArrayBuffer(100),
    DataView: new DataView(new ArrayBuffer(100), 3),
    Uint32Array: new Uint32Array(100),
  }),
};

const result = { fresh: bytesPerCall(calls.mac[1], messages.short), given: {} };
for (const [name, [length, call]] of Object.entries(calls)) {
  for (const [form, message] of Object.entries(messages)) {
    result.given[`${name}, ${form}`] = bytesPerCall(call, message, new Uint8Array(length));
  }
}
console.log(JSON.stringify(result));
