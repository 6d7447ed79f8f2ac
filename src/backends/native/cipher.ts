// A cipher in the addon, which needs no copy of a long message. See native/addon/cipher.h.
import { fillRandom } from '../../encoding/random.js';
import { noBackendError } from '../../errors.js';
import type { CipherDeclaration, CipherDriver } from '../contract.js';
import { cipherDriver } from '../slot/cipher.js';
import { slotIn, WINDOW_SIZE } from '../slot/slot.js';
import type { CipherFunctions } from './addon.js';

/** Up to this many bytes, copying takes less time than the addon needs to find the arrays. */
const COPY_LIMIT = 256;
/** Up to this many bytes, a loop wipes faster than `fill`. */
const LOOP_LIMIT = 256;

export function nativeCipher(
  declaration: CipherDeclaration,
  functions: CipherFunctions,
  memory: ArrayBuffer,
): CipherDriver {
  for (const size of ['keyLength', 'nonceLength', 'tagLength'] as const) {
    if (declaration[size] === functions[size]) continue;
    const problem = `${size} is declared as ${declaration[size]}, but is ${functions[size]} in C++`;
    throw noBackendError(declaration.name, problem);
  }
  const { drawNonce, cryptWindow, cryptArrays } = functions;
  const slot = slotIn(memory, 0, WINDOW_SIZE, 0);
  const words = new Float64Array(memory, slot.output.byteOffset, LOOP_LIMIT / 8);
  return cipherDriver(declaration, {
    slot,
    copyLimit: COPY_LIMIT,
    // A sandbox may forbid the system call, and still give the runtime its random bytes.
    drawNonce: () => drawNonce(memory) ?? fillRandom(slot.nonce),
    cryptWindow: () => cryptWindow(memory) !== undefined,
    cryptArrays: (aad, input, output) => cryptArrays(memory, aad, input, output) !== undefined,
    wipeOutput(size) {
      if (size > LOOP_LIMIT) slot.output.fill(0, 0, size);
      else for (let i = 0; 8 * i < size; i += 2) words[i] = words[i + 1] = 0;
    },
  });
}
