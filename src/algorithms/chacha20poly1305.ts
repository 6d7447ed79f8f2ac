// The ciphers. `declareCipher` makes their calls; their mathematics is in
// native/lib/chacha/chacha20poly1305.h.
import { declareCipher } from '../api/cipher.js';
import { nativeCipher } from '../backends/cipher-native.js';
import { wasmCipher } from '../backends/cipher-wasm.js';
import { cipher as wasm } from '../generated/cipher.js';
import type { Cipher, SealingCipher } from '../types/cipher.js';

const drivers = { native: nativeCipher, wasm: wasmCipher };

/**
 * Encrypts and authenticates, as libsodium's XChaCha20-Poly1305 does. Use `seal` and `open`, which
 * make their own nonce.
 */
export const xchacha20poly1305: SealingCipher = /* @__PURE__ */ declareCipher({
  name: 'xchacha20poly1305',
  nonceLength: 24,
  wasm,
  drivers,
});

/** The cipher of RFC 8439, for protocols that count their nonces. One that repeats breaks it. */
export const chacha20poly1305: Cipher = /* @__PURE__ */ declareCipher({
  name: 'chacha20poly1305',
  nonceLength: 12,
  wasm,
  drivers,
});
