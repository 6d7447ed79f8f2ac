// macFields: `mac` of several fields. Its mathematics is in native/lib/mac/fields.h.
import { declare } from '../api/declare.js';
import { inParts } from '../api/parts.js';
import { fields as wasm } from '../generated/fields.js';
import type { FieldsMac } from '../types/index.js';

function declareFields(): FieldsMac {
  return declare({
    name: 'macFields',
    kind: 'mac',
    keyLength: 32,
    outputLength: 16,
    wasm,
    ...inParts('fields', Infinity),
  });
}

/**
 * A MAC of an array of fields, such as a request's method, path and body. The tag covers where each
 * field ends. Like `mac`, it needs no nonce, and one key serves many messages.
 */
export const macFields: FieldsMac = /* @__PURE__ */ declareFields();
