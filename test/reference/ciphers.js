// For each cipher, an independent function that returns the ciphertext and the tag.
import { chacha20poly1305, xchacha20poly1305 } from '@noble/ciphers/chacha.js';

const byNoble =
  (cipher) =>
  ({ key, nonce, aad, plaintext }) =>
    cipher(key, nonce, aad).encrypt(plaintext);

export const cipherReferences = {
  chacha20poly1305: byNoble(chacha20poly1305),
  xchacha20poly1305: byNoble(xchacha20poly1305),
};
