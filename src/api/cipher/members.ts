// The object that users hold for a cipher, with its members.
import type { Backend, CipherDeclaration } from '../../backends/contract.js';
import { destroyable, generateKey } from '../keys.js';
import { type CipherCalls, cipherCalls, prepare } from './calls.js';

/** `seal` draws its nonces at random. From this length on, they are sure enough never to repeat. */
const MIN_RANDOM_NONCE_LENGTH = 24;

/** For `declare`. */
export function cipher(declaration: CipherDeclaration, backend: () => Backend): object {
  const calls = cipherCalls(declaration, () => backend().loadCipher(declaration));
  const { encrypt, decrypt, seal, open } = calls;
  return Object.freeze({
    ...infoOf(declaration),
    encrypt,
    decrypt,
    ...(canSeal(declaration) && { seal, open }),
    withKey: (key: unknown) => preparedCipher(...prepare(calls, key)),
    generateKey: (encoding: unknown) => generateKey(declaration, encoding),
  });
}

function preparedCipher(calls: CipherCalls, destroy: () => void): object {
  const { declaration, encrypt, decrypt, seal, open } = calls;
  const none = undefined;
  return Object.freeze({
    ...infoOf(declaration),
    encrypt: (nonce: unknown, data: unknown, options: unknown) =>
      encrypt(none, nonce, data, options),
    decrypt: (nonce: unknown, data: unknown, options: unknown) =>
      decrypt(none, nonce, data, options),
    ...(canSeal(declaration) && {
      seal: (data: unknown, options: unknown) => seal(none, data, options),
      open: (data: unknown, options: unknown) => open(none, data, options),
    }),
    ...destroyable(destroy),
  });
}

function canSeal({ nonceLength }: CipherDeclaration): boolean {
  return nonceLength >= MIN_RANDOM_NONCE_LENGTH;
}

function infoOf({ name, kind, keyLength, nonceLength, tagLength }: CipherDeclaration): object {
  return { name, kind, keyLength, nonceLength, tagLength };
}
