// ChaCha20-Poly1305 with each of its two nonces. See native/lib/chacha/chacha20poly1305.h.
import { wasm } from '#modules/chacha';
import { cipher } from '../api/cipher/members.js';
import { declare } from '../api/declare.js';
import type { Cipher, SealingCipher } from '../types/cipher.js';

function declareChaCha<T>(name: string, nonceLength: number): T {
  // Beyond it, the block counter would repeat.
  const maxPlaintextLength = 2 ** 38 - 64;
  return declare(
    { name, kind: 'aead', keyLength: 32, nonceLength, tagLength: 16, maxPlaintextLength, wasm },
    cipher,
  );
}

/**
 * Encrypts and authenticates, as libsodium's XChaCha20-Poly1305 does. Use `seal` and `open`, which
 * make their own nonce.
 *
 * @example
 * ```js
 * import { xchacha20poly1305 as cipher } from 'brwhash';
 *
 * const key = cipher.generateKey();
 * const sealed = cipher.seal(key, 'hello');
 * console.log(new TextDecoder().decode(cipher.open(key, sealed)) === 'hello'); // true
 * ```
 */
export const xchacha20poly1305: SealingCipher = /* @__PURE__ */ declareChaCha(
  'xchacha20poly1305',
  24,
);

/**
 * The cipher of RFC 8439, for protocols that count their nonces. Never use a nonce twice with the same
 * key: that reveals plaintext and allows forgery. If in doubt, use `xchacha20poly1305.seal`.
 */
export const chacha20poly1305: Cipher = /* @__PURE__ */ declareChaCha('chacha20poly1305', 12);
