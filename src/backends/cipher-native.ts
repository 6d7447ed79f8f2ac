// A cipher in the addon, which reads and writes a long message in place. See native/addon/cipher.h.
import type { CipherBinding } from './addon.js';
import { ask, cipherDriver } from './cipher.js';
import type { CipherDriver } from './contract.js';
import { slotIn, WINDOW_SIZE } from './slot.js';

/** Up to here, copying costs less than the addon takes to find the arrays. */
const COPIED = 256;

export function nativeCipher(
  name: string,
  binding: CipherBinding,
  memory: ArrayBuffer,
): CipherDriver {
  const { cryptWindow, cryptArrays } = binding;
  const slot = slotIn(memory, 0, WINDOW_SIZE, 0);
  const words = new Float64Array(memory, slot.digests.byteOffset, COPIED / 8);
  return cipherDriver({
    name,
    slot,
    room: COPIED,
    cryptWindow: () => cryptWindow(memory) !== undefined,
    wipeDigests(size) {
      for (let i = 0; 8 * i < size; i += 2) words[i] = words[i + 1] = 0;
    },
    cryptLong(decrypts, key, nonce, aad, input, output) {
      ask(slot, decrypts, key, nonce, 0, 0);
      return cryptArrays(memory, aad, input, output) !== undefined;
    },
  });
}
