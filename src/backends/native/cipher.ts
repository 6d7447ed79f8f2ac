// A cipher in the addon, which reads and writes a long message in place. See native/addon/cipher.h.
import type { CipherDeclaration, CipherDriver } from '../contract.js';
import { cipherDriver } from '../slot/cipher.js';
import { slotIn, WINDOW_SIZE } from '../slot/slot.js';
import type { CipherFunctions } from './addon.js';

/** Up to this many bytes, copying takes less time than the addon needs to find the arrays. */
const COPY_LIMIT = 256;

export function nativeCipher(
  declaration: CipherDeclaration,
  { cryptWindow, cryptArrays }: CipherFunctions,
  memory: ArrayBuffer,
): CipherDriver {
  const slot = slotIn(memory, 0, WINDOW_SIZE, 0);
  const words = new Float64Array(memory, slot.output.byteOffset, COPY_LIMIT / 8);
  return cipherDriver(declaration, {
    slot,
    copyLimit: COPY_LIMIT,
    cryptWindow: () => cryptWindow(memory) !== undefined,
    cryptArrays: (aad, input, output) => cryptArrays(memory, aad, input, output) !== undefined,
    wipeOutput(size) {
      for (let i = 0; 8 * i < size; i += 2) words[i] = words[i + 1] = 0;
    },
  });
}
