// SHA-256, SHA-384 and SHA-512. To the library, they are hashes with an empty key. See native/lib/sha2/.
import { wasm as wasm256 } from '#modules/sha256';
import { wasm as wasm512 } from '#modules/sha512';
import { declare } from '../api/declare.js';
import { hashCalls } from '../api/hash/calls.js';
import { keyless } from '../api/hash/members.js';
import type { Backend, HashDeclaration, HashDriver } from '../backends/contract.js';
import { loadWithPlatform } from '../backends/platform.js';
import type { WasmBuilds } from '../hosts/wasm.js';
import type { UnkeyedHash } from '../types/index.js';
import { resume, SavingHasher } from './sha2-saved.js';

function sha2(declaration: HashDeclaration, backend: () => Backend): object {
  const load = (): HashDriver => loadWithPlatform(declaration, backend());
  const calls = hashCalls(declaration, load, () => '');
  return keyless(calls, () => {}, {
    create: () => new SavingHasher(calls.start(undefined, undefined, 'data')),
    resume: (saved) => resume(calls, saved),
  });
}

function declareSha2(bits: number, wasm: WasmBuilds): UnkeyedHash {
  const sizes = { keyLength: 0, outputLength: bits / 8 };
  return declare({ name: `sha${bits}`, kind: 'hash', ...sizes, wasm, batchesInLanes: true }, sha2);
}

/**
 * SHA-256 of FIPS 180-4. It takes no key, so it authenticates nothing: see `hmacSha256`.
 *
 * @example
 * ```js
 * import { sha256 } from 'brwhash';
 *
 * console.log(sha256('abc', 'hex').startsWith('ba7816bf')); // true
 * ```
 */
export const sha256 = /* @__PURE__ */ declareSha2(256, wasm256);

/** SHA-384 of FIPS 180-4. It takes no key, so it authenticates nothing: see `hmacSha384`. */
export const sha384 = /* @__PURE__ */ declareSha2(384, wasm512);

/** SHA-512 of FIPS 180-4. It takes no key, so it authenticates nothing: see `hmacSha512`. */
export const sha512 = /* @__PURE__ */ declareSha2(512, wasm512);
