// macFields: `mac` of several fields. See native/lib/mac/fields.h.
import { wasm } from '#modules/fields';
import { declare } from '../api/declare.js';
import { keyedHash } from '../api/hash/members.js';
import type { FieldsMac } from '../types/index.js';

/**
 * A MAC of an array of fields, such as a request's method, path and body. The tag covers where each
 * field ends. Like `mac`, it needs no nonce, and one key can authenticate many messages.
 *
 * @example
 * ```js
 * import { macFields } from 'brwhash';
 *
 * const key = macFields.generateKey();
 * const tag = macFields(key, ['ab', 'c']);
 * console.log(macFields.verify(key, ['ab', 'c'], tag)); // true
 * console.log(!macFields.verify(key, ['a', 'bc'], tag)); // true
 * ```
 */
export const macFields: FieldsMac = /* @__PURE__ */ declare(
  {
    name: 'macFields',
    kind: 'mac',
    keyLength: 32,
    outputLength: 16,
    parts: { noun: 'fields', max: Infinity },
    wasm,
  },
  keyedHash,
);
