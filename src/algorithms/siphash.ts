// SipHash and SipTreeHash. See native/lib/sip/.

import { wasm } from '#modules/sip';
import { declare } from '../api/declare.js';
import { keyedHash } from '../api/hash/members.js';
import type { VerifyingAlgorithm } from '../types/index.js';

function declareSip(name: string): VerifyingAlgorithm<'prf'> {
  return declare(
    {
      name,
      kind: 'prf',
      keyLength: 16,
      outputLength: 8,
      wasm,
      batchesInLanes: true,
    },
    keyedHash,
  );
}

function declareSipTree(name: string): VerifyingAlgorithm<'prf'> {
  return declare({ name, kind: 'prf', keyLength: 32, outputLength: 8, wasm }, keyedHash);
}

/** SipHash-2-4: the standard keyed hash for short inputs, such as the keys of a hash table. */
export const siphash24 = /* @__PURE__ */ declareSip('siphash24');

/** SipHash-1-3: faster than SipHash-2-4, with a thinner margin of security. */
export const siphash13 = /* @__PURE__ */ declareSip('siphash13');

/** SipHash-2-4 on four lanes, joined by a fifth hash, for long messages. Its digests differ from SipHash's. */
export const siptreehash24 = /* @__PURE__ */ declareSipTree('siptreehash24');

/** SipHash-1-3 on four lanes, joined by a fifth hash, for long messages. Its digests differ from SipHash's. */
export const siptreehash13 = /* @__PURE__ */ declareSipTree('siptreehash13');
