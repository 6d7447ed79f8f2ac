import { selection } from '#backends';
import { DECODER } from '../decoder.js';
import { tryDecodeUtf8 } from '../encoding/utf8.js';
import type { BackendChoice } from '../types/index.js';

/** Returns the name of the back end in use, and why it was chosen. Throws if none can run. */
export function backend(): BackendChoice {
  const { name, decodeUtf8 = tryDecodeUtf8 } = selection.chosen();
  const choice = { name, reason: selection.reason() };
  return Object.defineProperty(choice, DECODER, { value: decodeUtf8 });
}
