import { randomBytes } from 'node:crypto';
import { type Algorithm, type BackendName, backend, type Message } from 'brwhash';
import { algorithmsOn, type Comparison, key, type OfBytes } from './comparison.js';

const COUNT = 1000;
const SIZE = 32;

const inputs = {
  bytes: Array.from({ length: COUNT }, () => randomBytes(SIZE)),
  strings: Array.from({ length: COUNT }, () => randomBytes(SIZE / 2).toString('hex')),
};

function loop(hash: Algorithm, ownKey: Uint8Array, messages: readonly Message[]): unknown {
  let last: unknown;
  for (const message of messages) last = hash(ownKey, message);
  return last;
}

function againstLoop(
  name: BackendName,
  algorithm: Exclude<OfBytes, 'poly1305'>,
  form: keyof typeof inputs = 'bytes',
): Comparison {
  const hash: Algorithm | undefined = algorithmsOn(name)?.[algorithm];
  const ownKey = key.subarray(0, hash?.keyLength);
  const messages = inputs[form];
  return {
    ours: {
      label: `${name} ${algorithm}.batch of ${form}`,
      run: hash && (() => hash.batch(ownKey, messages)),
    },
    peer: { label: 'a loop of our calls', run: hash && (() => loop(hash, ownKey, messages)) },
    size: SIZE,
    count: COUNT,
    target: name === backend().name ? 3 : undefined,
  };
}

const { name } = backend();

export const comparisons: Comparison[] = [
  againstLoop(name, 'siphash24'),
  againstLoop(name, 'siphash24', 'strings'),
  againstLoop(name, 'siphash13'),
  againstLoop(name, 'siptreehash24'),
  againstLoop(name, 'highwayhash64'),
  againstLoop(name, 'highwayhash256'),
  againstLoop(name, 'mac'),
  againstLoop(name, 'decbrwhash1305'),
  againstLoop(name, 'polyhash1305'),
  againstLoop(name, 'hmacSha256'),
  againstLoop(name, 'hmacSha512'),
  againstLoop('wasm-simd128', 'siphash24'),
  againstLoop('wasm-simd128', 'highwayhash64'),
  againstLoop('wasm-simd128', 'mac'),
  againstLoop('wasm-simd128', 'hmacSha256'),
];
