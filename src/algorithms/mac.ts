// mac: decBRWHash1305 under ChaCha20. `declare` makes its calls; its mathematics is in
// native/lib/mac/mac.h.
//
// Here and in the other families, the purity marks let a bundler drop what is not imported.
import { declare } from '../api/declare.js';
import { mac as wasm } from '../generated/mac.js';
import type { VerifyingAlgorithm } from '../types/index.js';

/**
 * A message authentication code: decBRWHash1305 under ChaCha20. It needs no nonce, and one key
 * serves many messages. A key's holder can make two messages with one tag, so a tag is no name for
 * content.
 */
export const mac: VerifyingAlgorithm<'mac'> = /* @__PURE__ */ declare({
  name: 'mac',
  kind: 'mac',
  keyLength: 32,
  outputLength: 16,
  wasm,
});
