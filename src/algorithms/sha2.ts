// SHA-256, SHA-384 and SHA-512, to which the library gives a key of no bytes. See native/lib/sha2/.
import { type Calls, type Definition, declare } from '../api/declare.js';
import { keyless } from '../api/shapes.js';
import type { WasmBuilds } from '../backends/contract.js';
import { withPlatform } from '../backends/platform.js';
import { sha256 as wasm256 } from '../generated/sha256.js';
import { sha512 as wasm512 } from '../generated/sha512.js';
import type { UnkeyedHash } from '../types/index.js';
import { resume, savingHashers } from './sha2-saved.js';

function declareSha2(bits: number, wasm: WasmBuilds): UnkeyedHash {
  const declaration: Definition = {
    name: `sha${bits}`,
    kind: 'hash',
    keyLength: 0,
    outputLength: bits / 8,
    wasm,
    batchesInLanes: true,
    readKey: () => '',
    adapt: (driver, backend) => withPlatform(driver, backend, declaration),
    hashers: savingHashers(),
  };
  const shape = (calls: Calls): object =>
    keyless(calls, () => {}, { resume: (saved) => resume(calls, saved) });
  return declare(declaration, shape);
}

/** SHA-256 of FIPS 180-4. It takes no key, so it authenticates nothing: see `hmacSha256`. */
export const sha256 = /* @__PURE__ */ declareSha2(256, wasm256);

/** SHA-384 of FIPS 180-4. It takes no key, so it authenticates nothing: see `hmacSha384`. */
export const sha384 = /* @__PURE__ */ declareSha2(384, wasm512);

/** SHA-512 of FIPS 180-4. It takes no key, so it authenticates nothing: see `hmacSha512`. */
export const sha512 = /* @__PURE__ */ declareSha2(512, wasm512);
