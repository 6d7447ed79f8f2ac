import sodium from 'sodium-native';

/** The ciphertext and the tag, for the cipher of this name. */
export function bySodium(name, { key, nonce, aad, plaintext }) {
  const sealed = new Uint8Array(plaintext.length + 16);
  sodium[`crypto_aead_${name}_ietf_encrypt`](sealed, plaintext, aad, null, nonce, key);
  return sealed;
}
