// Every export of this file is public. The purity marks let a bundler drop what is not imported.
import { declare } from './api/registry.js';
import { brw } from './generated/brw.js';

/**
 * A message authentication code: decBRWHash1305 under ChaCha20. It needs no nonce, and one key
 * serves many messages.
 */
export const mac = /* @__PURE__ */ declare({
  name: 'mac',
  kind: 'mac',
  keyLength: 32,
  outputLength: 16,
  family: brw,
});

/**
 * 4-decBRWHash1305, a universal hash. It is not a MAC: a few of its outputs reveal the key, so
 * they must stay secret or be masked. To authenticate messages, use `mac`.
 */
export const decbrwhash1305 = /* @__PURE__ */ declare({
  name: 'decbrwhash1305',
  kind: 'universal',
  keyLength: 16,
  outputLength: 16,
  family: brw,
});

/** Every algorithm, by name. */
export const algorithms = /* @__PURE__ */ Object.freeze({ mac, decbrwhash1305 });
