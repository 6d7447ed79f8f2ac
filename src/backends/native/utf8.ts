// The addon's UTF-8 decoder. See native/addon/utf8.h.

import type { Decoder } from '../../decoder.js';
import { tryDecodeUtf8 } from '../../encoding/utf8.js';
import { Request, slotIn, WINDOW_SIZE } from '../slot/slot.js';
import type { Addon } from './addon.js';

/** The slot's output must hold a code unit for each byte. */
const MAX_LENGTH = WINDOW_SIZE / 2 - 32;

export function nativeDecoder({ decodeWindow }: Addon, memory: ArrayBuffer): Decoder {
  const { putBytes, request } = slotIn(memory, 0, WINDOW_SIZE, 0);
  return (bytes) => {
    const { length } = bytes;
    if (length > MAX_LENGTH) return tryDecodeUtf8(bytes);
    putBytes(bytes, length, 0);
    request[Request.MessageLength] = length;
    return decodeWindow(memory);
  };
}
