// Each runtime has its own Node-API, and one that hands the addon a stale address raises no error:
// keys and states just stay zero. So the addon must give a known answer before it is trusted.
import type { Backend, HashDeclaration } from '../contract.js';

const unused = (): object => ({});

/** The addon needs no Wasm module, and importing this one's would add it to every bundle. */
const TESTED: HashDeclaration = {
  name: 'hmacSha256',
  kind: 'mac',
  keyLength: 32,
  outputLength: 32,
  wasm: { simd128: unused, scalar: unused },
};

/** The second case of RFC 4231. */
const KEY = 'Jefe';
const MESSAGE = 'what do ya want for nothing?';
const TAG = '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843';

/** Uses a prepared key and a state in new arrays, since those are the ones that a runtime may move. */
export function passesSelfTest(backend: Backend): boolean {
  try {
    const driver = backend.loadHash(TESTED);
    const prepared = driver.prepare(KEY);
    const state = driver.start(prepared, undefined);
    driver.update(
      state,
      Uint8Array.from(MESSAGE, (character) => character.charCodeAt(0)),
    );
    const digest = driver.finish(state, 0);
    const isRight = digest.every((byte, i) => byte === Number(`0x${TAG.slice(2 * i, 2 * i + 2)}`));
    digest.fill(0);
    return isRight && driver.hash(prepared, undefined, MESSAGE, 'hex') === TAG;
  } catch {
    return false;
  }
}
