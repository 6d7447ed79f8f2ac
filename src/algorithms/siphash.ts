// SipHash and SipTreeHash. See native/lib/sip/.
import { declare } from '../api/declare.js';
import { sip as wasm } from '../generated/sip.js';
import type { VerifyingAlgorithm } from '../types/index.js';

function declareSip(name: string): VerifyingAlgorithm<'prf'> {
  return declare({
    name,
    kind: 'prf',
    keyLength: 16,
    outputLength: 8,
    wasm,
    batchesInLanes: true,
  });
}

function declareSipTree(name: string): VerifyingAlgorithm<'prf'> {
  return declare({ name, kind: 'prf', keyLength: 32, outputLength: 8, wasm });
}

/** SipHash-2-4: the standard keyed hash for short inputs, such as the keys of a hash table. */
export const siphash24 = /* @__PURE__ */ declareSip('siphash24');

/** SipHash-1-3: faster than SipHash-2-4, with a thinner margin of security. */
export const siphash13 = /* @__PURE__ */ declareSip('siphash13');

/** Four lanes of SipHash-2-4 under a fifth, for long messages. Its digests are not SipHash's. */
export const siptreehash24 = /* @__PURE__ */ declareSipTree('siptreehash24');

/** Four lanes of SipHash-1-3 under a fifth, for long messages. Its digests are not SipHash's. */
export const siptreehash13 = /* @__PURE__ */ declareSipTree('siptreehash13');
