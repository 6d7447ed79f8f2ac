// HKDF of RFC 5869: keys from a secret that is already hard to guess.

import { selection } from '#backends';
import { scalar as sha256Scalar } from '#modules/sha256';
import { scalar as sha512Scalar } from '#modules/sha512';
import { hashCalls } from '../api/hash/calls.js';
import { checkNumber, checkOptions } from '../arguments.js';
import type { HashDriver } from '../backends/contract.js';
import { isUint8Array, lengthOf, viewOf } from '../encoding/bytes.js';
import { mostBytesOf, writeUtf8 } from '../encoding/utf8.js';
import { argumentError } from '../errors.js';
import type { Instantiate } from '../hosts/wasm.js';
import { checkText, readBytes } from '../message.js';
import type { AlgorithmInfo, Hkdf, HkdfOptions } from '../types/index.js';
import { hmacDeclaration, readHmacKey, withLongKeys } from './hmac-common.js';

const OPTIONS = ['salt', 'info', 'length'];

/** HMAC pads its key with zeros, so this is the same as no salt. */
const NO_SALT = /* @__PURE__ */ new Uint8Array(1);

/** For `info` of up to this many bytes, no call allocates more than its result. */
const SHORT_INFO = 1024;

function read(algorithm: AlgorithmInfo, argument: string, value: unknown): string | Uint8Array {
  // Making a view costs as much as hashing a block.
  if (isUint8Array(value) && lengthOf(value) > 0) return value;
  if (typeof value !== 'string') return viewOf(readBytes(algorithm, value, argument));
  checkText(algorithm, value, argument);
  return value;
}

const sizeOf = (data: string | Uint8Array): number =>
  typeof data === 'string' ? data.length : lengthOf(data);

/** HKDF's short messages gain nothing from SIMD, so its bundles hold only the smaller, scalar module. */
function declareHkdf(bits: number, scalar: Instantiate): Hkdf {
  const name = `hkdfSha${bits}`;
  const size = bits / 8;
  const declaration = hmacDeclaration(bits, { simd128: scalar, scalar });
  const load = (): HashDriver =>
    withLongKeys(selection.chosen().loadHash(declaration), declaration, selection.chosen());
  const hmac = hashCalls(declaration, load, (key) => readHmacKey(declaration, key));
  const algorithm: AlgorithmInfo = { name, kind: 'mac', keyLength: 0, outputLength: size };
  const expected = `a whole number of bytes from 1 to ${255 * size}`;
  const isLength = (value: number): boolean =>
    Number.isInteger(value) && value >= 1 && value <= 255 * size;
  // PRK, and then T(i) ‖ info ‖ i + 1. They are all zeros between calls.
  let prk: Uint8Array | undefined;
  let scratch: Uint8Array | undefined;

  function hkdf(secret: unknown, options: HkdfOptions = {}): Uint8Array<ArrayBuffer> {
    checkOptions(name, OPTIONS, options);
    const { salt: givenSalt = '', info: givenInfo = '', length = 32 } = options;
    checkNumber(name, 'length', expected, length, isLength);
    const material = read(algorithm, 'secret', secret);
    const salt = read(algorithm, 'salt', givenSalt);
    const info = read(algorithm, 'info', givenInfo);
    if (sizeOf(material) === 0) {
      const problem = 'must not be empty, or anyone could derive the key (is it unset?)';
      throw argumentError(RangeError, name, 'secret', problem);
    }

    const isText = typeof info === 'string';
    const maxInfo = mostBytesOf(info);
    prk ??= new Uint8Array(new ArrayBuffer(size));
    scratch ??= new Uint8Array(size + SHORT_INFO + 1);
    const input = maxInfo <= SHORT_INFO ? scratch : new Uint8Array(size + maxInfo + 1);
    if (!isText) input.set(info, size);
    const end = size + (isText ? writeUtf8(info, input, size) : maxInfo) + 1;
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

/**
 * Derives a key from a secret, by HKDF-SHA-256. It is not for passwords, which are easy to guess.
 *
 * @example
 * ```js
 * import { hkdfSha256, mac } from 'brwhash';
 *
 * const secret = mac.generateKey('base64');
 * const key = hkdfSha256(secret, { info: 'cookies' });
 * console.log(mac.verify(key, 'hello', mac(key, 'hello'))); // true
 * ```
 */
export const hkdfSha256: Hkdf = /* @__PURE__ */ declareHkdf(256, sha256Scalar);

/** Derives a key from a secret, by HKDF-SHA-384. It is not for passwords, which are easy to guess. */
export const hkdfSha384: Hkdf = /* @__PURE__ */ declareHkdf(384, sha512Scalar);

/** Derives a key from a secret, by HKDF-SHA-512. It is not for passwords, which are easy to guess. */
export const hkdfSha512: Hkdf = /* @__PURE__ */ declareHkdf(512, sha512Scalar);
