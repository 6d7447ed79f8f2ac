// For Hermes, which may have no TextDecoder. This is as strict, and slower.
import type * as original from '../encoding/text.js';

export const decodeText: typeof original.decodeText = (bytes) => {
  let escaped = '';
  for (const byte of bytes) escaped += `%${(byte >> 4).toString(16)}${(byte & 15).toString(16)}`;
  try {
    return decodeURIComponent(escaped);
  } catch {
    return undefined;
  }
};
