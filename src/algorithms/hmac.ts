// HMAC (RFC 2104) over SHA-2. See native/lib/sha2/hmac.h.
import { wasm as wasm256 } from '#modules/sha256';
import { wasm as wasm512 } from '#modules/sha512';
import { declare } from '../api/declare.js';
import { hashCalls } from '../api/hash/calls.js';
import { keyed } from '../api/hash/members.js';
import type { Backend, HashDeclaration, HashDriver } from '../backends/contract.js';
import { loadWithPlatform } from '../backends/platform.js';
import type { WasmBuilds } from '../hosts/wasm.js';
import type { Hmac } from '../types/index.js';
import { hmacDeclaration, readHmacKey, withLongKeys } from './hmac-common.js';
import { truncatedOf } from './truncated.js';

function hmac(declaration: HashDeclaration, backend: () => Backend): object {
  const load = (): HashDriver =>
    withLongKeys(loadWithPlatform(declaration, backend()), declaration, backend());
  const calls = hashCalls(declaration, load, (key) => readHmacKey(declaration, key));
  return keyed(calls, { truncated: truncatedOf(calls) });
}

function declareHmac(bits: number, wasm: WasmBuilds): Hmac {
  return declare(hmacDeclaration(bits, wasm), hmac);
}

/**
 * HMAC-SHA-256 of RFC 2104: a standard MAC, whose key may have any length but 0.
 *
 * @example
 * ```js
 * import { hmacSha256 } from 'brwhash';
 *
 * const [secret, body] = ['the secret of a webhook', '{"paid":true}'];
 * const signature = hmacSha256(secret, body, 'base64');
 * console.log(hmacSha256.verify(secret, body, signature, 'base64')); // true
 * ```
 */
export const hmacSha256 = /* @__PURE__ */ declareHmac(256, wasm256);

/** HMAC-SHA-384 of RFC 2104: a standard MAC, whose key may have any length but 0. */
export const hmacSha384 = /* @__PURE__ */ declareHmac(384, wasm512);

/** HMAC-SHA-512 of RFC 2104: a standard MAC, whose key may have any length but 0. */
export const hmacSha512 = /* @__PURE__ */ declareHmac(512, wasm512);
