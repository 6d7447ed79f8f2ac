// `#text` for the builds that also run in Jest's jsdom, in worklets or on Hermes. Those lack TextDecoder, and
// some lack TextEncoder, but no export condition tells them from a browser or from Node.
import { toBinaryString } from './binary-string.js';
import * as standard from './standard.js';

function encodeByLoop(text: string, target: Uint8Array): number {
  let end = 0;
  for (const character of text) {
    let point = character.codePointAt(0) as number;
    if (point >> 11 === 0xd800 >> 11) point = 0xfffd;
    let more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    target[end++] = [0, 0xc0, 0xe0, 0xf0][more] | (point >> (6 * more));
    while (more-- > 0) target[end++] = 0x80 | ((point >> (6 * more)) & 0x3f);
  }
  return end;
}

/** `escape` turns each byte into %XX, and `decodeURIComponent` is a strict decoder of those. */
const decodeByUri = (bytes: Uint8Array): string =>
  decodeURIComponent(escape(toBinaryString(bytes)));

export const encodeInto: typeof standard.encodeInto =
  typeof TextEncoder === 'function' ? standard.encodeInto : encodeByLoop;

export const decodeUtf8: typeof standard.decodeUtf8 =
  typeof TextDecoder === 'function' ? standard.decodeUtf8 : decodeByUri;
