// What the universal hashes modulo 2^130 − 5 and 2^127 − 1 have in common: their sizes, and `bits`.
import { declare } from '../api/declare.js';
import { type HashCalls, hashCalls } from '../api/hash/calls.js';
import { keyed } from '../api/hash/members.js';
import { checkNumber, checkOutput } from '../arguments.js';
import type { Backend, HashDeclaration } from '../backends/contract.js';
import { viewOf } from '../encoding/bytes.js';
import { outputDigest } from '../encoding/digest.js';
import { withUtf8 } from '../encoding/utf8.js';
import type { WasmBuilds } from '../hosts/wasm.js';
import { readBytes } from '../message.js';
import type { PrimeFieldHash } from '../types/index.js';

/** A buffer can be longer than any Uint8Array, so it is taken in pieces of this many bytes. */
const PIECE = 2 ** 30;

const lastByte = /* @__PURE__ */ new Uint8Array(1);

function hashBits(
  calls: HashCalls,
  key: unknown,
  bytes: unknown,
  bitLength: unknown,
  output: unknown,
): Uint8Array | string {
  const { declaration } = calls;
  checkOutput(declaration, output);
  const checkedKey = calls.readKey(key);
  const span = readBytes(declaration, bytes);
  const limit = 8 * span.length;
  checkNumber(
    declaration.name,
    'bitLength',
    `a whole number from 0 to ${limit}, the bits in the message`,
    bitLength,
    (value) => Number.isInteger(value) && value >= 0 && value <= limit,
  );
  if (bitLength === limit) return calls.hash(key, undefined, bytes, output);

  const length = Math.floor(bitLength / 8);
  const oddBits = bitLength % 8;
  const driver = calls.driver();
  const state = driver.start(checkedKey, undefined);
  for (let at = 0; at < length; at += PIECE) {
    driver.update(state, viewOf(span, at, Math.min(at + PIECE, length)));
  }
  if (oddBits > 0) {
    lastByte[0] = viewOf(span, length, length + 1)[0] & ((1 << oddBits) - 1);
    driver.update(state, lastByte);
    lastByte[0] = 0;
  }
  return outputDigest(driver.finish(state, -oddBits & 7), output);
}

function withBits(declaration: HashDeclaration, backend: () => Backend): object {
  const calls = hashCalls(declaration, () => backend().loadHash(declaration));
  return keyed(calls, {
    bits(key, message, bitLength, output) {
      const hash = (bytes: unknown): Uint8Array | string =>
        hashBits(calls, key, bytes, bitLength, output);
      return typeof message === 'string' ? withUtf8(message, hash) : hash(message);
    },
  });
}

export function declarePrimeField(name: string, wasm: WasmBuilds): PrimeFieldHash {
  return declare({ name, kind: 'universal', keyLength: 16, outputLength: 16, wasm }, withBits);
}
