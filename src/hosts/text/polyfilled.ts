// `#text` for the builds that also run in Jest's jsdom, in worklets or on Hermes. Those lack TextDecoder, and
// some lack TextEncoder, but no export condition tells them from a browser or from Node. Hermes, Safari 15
// and Firefox 115 lack `isWellFormed`.
import { toBinaryString } from './binary-string.js';
import * as standard from './standard.js';

export { encodeInto } from './standard.js';

/** Some polyfills of TextEncoder lack `encodeInto`. Without it, the loop takes all text. */
export const SHORT_TEXT: number =
  typeof TextEncoder === 'function' && 'encodeInto' in TextEncoder.prototype
    ? standard.SHORT_TEXT
    : Infinity;

/** `escape` turns each byte into %XX, and `decodeURIComponent` is a strict decoder of those. */
const decodeByUri = (bytes: Uint8Array): string =>
  decodeURIComponent(escape(toBinaryString(bytes)));

/** Some polyfills of TextDecoder refuse to be strict. */
function chooseDecoder(): typeof standard.decodeUtf8 {
  try {
    standard.decodeUtf8(new Uint8Array(0));
    return standard.decodeUtf8;
  } catch {
    return decodeByUri;
  }
}

let decode: typeof standard.decodeUtf8 | undefined;

export const decodeUtf8: typeof standard.decodeUtf8 = (bytes) => {
  decode ??= chooseDecoder();
  return decode(bytes);
};

/** With the flag `u`, a pair counts as one character, which is not in the range. That search is slower. */
const isWellFormedBySearch = (text: string): boolean =>
  !(/[\ud800-\udfff]/.test(text) && /[\ud800-\udfff]/u.test(text));

export const isWellFormed: typeof standard.isWellFormed =
  'isWellFormed' in String.prototype ? standard.isWellFormed : isWellFormedBySearch;
