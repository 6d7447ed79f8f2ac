// HKDF of RFC 5869: keys from a secret that is already hard to guess.

import { type Calls, declare } from '../api/declare.js';
import { checkNumber, checkOptions } from '../arguments.js';
import type { WasmBuilds } from '../backends/contract.js';
import { isUint8Array, lengthOf, viewOf } from '../encoding/bytes.js';
import { BYTES_PER_UNIT, writeUtf8 } from '../encoding/utf8.js';
import { sha256Scalar } from '../generated/sha256.js';
import { sha512Scalar } from '../generated/sha512.js';
import { checkText, readBytes } from '../message.js';
import type { AlgorithmInfo, Hkdf, HkdfOptions } from '../types/index.js';
import { hmacDeclaration } from './hmac.js';

const OPTIONS = ['salt', 'info', 'length'];

/** HMAC fills its key up with zeros, so this is the same as no salt. */
const NO_SALT = /* @__PURE__ */ new Uint8Array(1);

/** For `info` of up to this many bytes, no call allocates more than its result. */
const ROOM = 1024;

function read(algorithm: AlgorithmInfo, argument: string, value: unknown): string | Uint8Array {
  // Making a view costs as much as hashing a block.
  if (isUint8Array(value) && lengthOf(value) > 0) return value;
  if (typeof value !== 'string') return viewOf(readBytes(algorithm, value, argument));
  checkText(algorithm, value, argument);
  return value;
}

const sizeOf = (data: string | Uint8Array): number =>
  typeof data === 'string' ? data.length : lengthOf(data);

function declareHkdf(bits: number, wasm: WasmBuilds): Hkdf {
  const name = `hkdfSha${bits}`;
  const size = bits / 8;
  const hmac = declare<Calls>(hmacDeclaration(bits, wasm), (calls) => calls);
  const algorithm: AlgorithmInfo = { name, kind: 'mac', keyLength: 0, outputLength: size };
  const demand = `a whole number of bytes from 1 to ${255 * size}`;
  const isLength = (value: number): boolean =>
    Number.isInteger(value) && value >= 1 && value <= 255 * size;
  // PRK, and then T(i) ‖ info ‖ i + 1. They are all zeros between calls.
  let prk: Uint8Array | undefined;
  let scratch: Uint8Array | undefined;

  function hkdf(secret: unknown, options: HkdfOptions = {}): Uint8Array<ArrayBuffer> {
    checkOptions(name, OPTIONS, options);
    const { salt: givenSalt = '', info: givenInfo = '', length = 32 } = options;
    checkNumber(name, 'length', demand, length, isLength);
    const material = read(algorithm, 'secret', secret);
    const salt = read(algorithm, 'salt', givenSalt);
    const info = read(algorithm, 'info', givenInfo);
    if (sizeOf(material) === 0) {
      throw new RangeError(
        `${name}: secret must not be empty, for anyone could derive the key (is it unset?)`,
      );
    }

    const isText = typeof info === 'string';
    const most = isText ? BYTES_PER_UNIT * info.length : lengthOf(info);
    prk ??= new Uint8Array(new ArrayBuffer(size));
    scratch ??= new Uint8Array(size + ROOM + 1);
    const input = most <= ROOM ? scratch : new Uint8Array(size + most + 1);
    if (!isText) input.set(info, size);
    const end = size + (isText ? writeUtf8(info, input, size) : most) + 1;
    const key = new Uint8Array(length);
    try {
      hmac.hash(sizeOf(salt) > 0 ? salt : NO_SALT, undefined, material, prk);
      for (let at = 0; at < length; at += size) {
        input[end - 1] = at / size + 1;
        const message = input.subarray(at === 0 ? size : 0, end);
        if (length === size) return hmac.hash(prk, undefined, message, key) as typeof key;
        hmac.hash(prk, undefined, message, input.subarray(0, size));
        key.set(input.subarray(0, Math.min(size, length - at)), at);
      }
    } finally {
      prk.fill(0);
      input.fill(0, 0, end);
    }
    return key;
  }
  return Object.defineProperty(hkdf, 'name', { value: name });
}

/** Derives a key from a secret, by HKDF-SHA-256. It is not for passwords, which are easy to guess. */
export const hkdfSha256: Hkdf = /* @__PURE__ */ declareHkdf(256, sha256Scalar);

/** Derives a key from a secret, by HKDF-SHA-384. It is not for passwords, which are easy to guess. */
export const hkdfSha384: Hkdf = /* @__PURE__ */ declareHkdf(384, sha512Scalar);

/** Derives a key from a secret, by HKDF-SHA-512. It is not for passwords, which are easy to guess. */
export const hkdfSha512: Hkdf = /* @__PURE__ */ declareHkdf(512, sha512Scalar);
