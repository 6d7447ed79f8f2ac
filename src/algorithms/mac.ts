// mac: decBRWHash1305 under ChaCha20. See native/lib/mac/mac.h.
//
// Here and in the other families, the PURE annotations let a bundler drop what is not imported.

import { wasm } from '#modules/mac';
import { declare } from '../api/declare.js';
import { keyedHash } from '../api/hash/members.js';
import type { VerifyingAlgorithm } from '../types/index.js';

/**
 * A fast message authentication code. It needs no nonce, and one key can authenticate many messages.
 * Whoever has the key can make two messages with the same tag, so do not use a tag to identify content.
 *
 * @example
 * ```js
 * import { mac } from 'brwhash';
 *
 * const key = mac.generateKey();
 * const tag = mac(key, 'hello', 'hex');
 * console.log(mac.verify(key, 'hello', tag)); // true
 * ```
 */
export const mac: VerifyingAlgorithm<'mac'> = /* @__PURE__ */ declare(
  {
    name: 'mac',
    kind: 'mac',
    keyLength: 32,
    outputLength: 16,
    wasm,
  },
  keyedHash,
);
