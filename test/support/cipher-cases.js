// The cases of test/vectors/ciphers.json, with no test runner.
import { hex, pattern } from './bytes.js';

/** The ciphers among a module's exports, or among a back end's members. */
export const ciphersIn = (host) => Object.values(host).filter((each) => each.kind === 'aead');

export function holdsOn(host, item, fromHex) {
  const [key, nonce, aad] = [item.key, item.nonce, item.aad].map(fromHex);
  const plaintext = item.pattern ? pattern(item.pattern, item.length) : fromHex(item.plaintext);
  const { encrypt, decrypt, tagLength } = host[item.cipher];
  const sealed = encrypt(key, nonce, plaintext, { aad });
  const inPlace = sealed.slice();
  const output = inPlace.subarray(0, plaintext.length);
  return (
    sealed.length === plaintext.length + tagLength &&
    hex(sealed).endsWith(item.ciphertext ?? item.tag) &&
    hex(decrypt(key, nonce, sealed, { aad })) === hex(plaintext) &&
    hex(decrypt(key, nonce, inPlace, { aad, output })) === hex(plaintext)
  );
}
