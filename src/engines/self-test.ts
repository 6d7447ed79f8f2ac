// Each runtime has its own Node-API, and one that hands the addon a stale address raises no error:
// keys and states just stay zero. So the addon must give a known answer before it is trusted.
import { writeAscii } from '../ascii.js';
import type { Core } from './engine.js';

export const TESTED = { name: 'hmacSha256', outputLength: 32 };

/** The second case of RFC 4231. */
const KEY = 'Jefe';
const MESSAGE = 'what do ya want for nothing?';
const TAG = '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843';

/** Goes through a prepared key and a state, both in new arrays, which are the ones that move. */
export function givesKnownAnswer(load: () => Core): boolean {
  try {
    const core = load();
    const block = new Uint8Array(64);
    writeAscii(KEY, block, 0);
    const prepared = core.prepare(block);
    const message = new Uint8Array(MESSAGE.length);
    writeAscii(MESSAGE, message, 0);
    core.finish(core.update(core.preparedKey.start(prepared), message));
    return (
      core.digest.every((byte, i) => byte === Number.parseInt(TAG.slice(2 * i, 2 * i + 2), 16)) &&
      core.preparedKey.hashInto(prepared, MESSAGE, 'hex') === TAG
    );
  } catch {
    return false;
  }
}
