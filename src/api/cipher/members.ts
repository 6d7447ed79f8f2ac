// The object that users hold for a cipher, with its members.
import type { Backend, CipherDeclaration } from '../../backends/contract.js';
import { DISPOSE } from '../../dispose.js';
import { SEALER, type Sealer } from '../../sealer.js';
import { generateKey } from '../keys.js';
import { type CipherCalls, cipherCalls, prepare } from './calls.js';

type Members = Record<string | symbol, unknown>;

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
    withKey: (key: unknown) => preparedCipher(prepare(calls, key)),
    generateKey: (encoding: unknown) => generateKey(declaration, encoding),
  });
}

function preparedCipher([calls, destroy]: [CipherCalls, () => void]): object {
  const { declaration, encrypt, decrypt, seal, open } = calls;
  const none = undefined;
  // In V8, a literal with spreads would take most of `withKey`'s time.
  const members = infoOf(declaration);
  members.encrypt = (nonce: unknown, data: unknown, options: unknown) =>
    encrypt(none, nonce, data, options);
  members.decrypt = (nonce: unknown, data: unknown, options: unknown) =>
    decrypt(none, nonce, data, options);
  if (canSeal(declaration)) {
    members.seal = (data: unknown, options: unknown) => seal(none, data, options);
    members.open = (data: unknown, options: unknown) => open(none, data, options);
    members[SEALER] = () => sealerOf(calls);
  }
  members.destroy = destroy;
  members[DISPOSE] = destroy;
  return Object.freeze(members);
}

function sealerOf({ declaration, driver, readKey }: CipherCalls): Sealer {
  const overhead = declaration.nonceLength + declaration.tagLength;
  const none = undefined;
  return {
    seal: (text, aad, read) =>
      driver().encrypt(readKey(none), none, aad, text, read) as string | undefined,
    open: (sealed, aad, read) =>
      sealed.length < overhead
        ? none
        : (driver().decrypt(readKey(none), none, aad, sealed, read) as string | undefined),
  };
}

function canSeal({ nonceLength }: CipherDeclaration): boolean {
  return nonceLength >= MIN_RANDOM_NONCE_LENGTH;
}

function infoOf({ name, kind, keyLength, nonceLength, tagLength }: CipherDeclaration): Members {
  return { name, kind, keyLength, nonceLength, tagLength };
}
