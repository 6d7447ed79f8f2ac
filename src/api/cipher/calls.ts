// The calls behind a cipher's public members. Each checks its arguments, and goes to the back end's
// driver. Options are read first, since a getter there could detach an array or destroy the key.
import { readExactly } from '../../arguments.js';
import type { CipherDeclaration, CipherDriver } from '../../backends/contract.js';
import { allocate, lengthOf, viewOf } from '../../encoding/bytes.js';
import { randomBytes } from '../../encoding/random.js';
import { isWellFormed } from '../../encoding/utf8.js';
import { VerificationError } from '../../errors.js';
import { readBytes } from '../../message.js';
import { checkNonZero } from '../../zero-key.js';
import { holdKey } from '../keys.js';
import {
  checkOutput,
  readCiphertext,
  readData,
  readNonce,
  readOptions,
  readSealOptions,
} from './arguments.js';

/**
 * A cipher's operations, which both its plain and its `withKey` form call. For the second, the key is
 * built in and the argument `key` is ignored.
 */
export interface CipherCalls {
  readonly declaration: CipherDeclaration;
  driver(): CipherDriver;
  readKey(key: unknown): Uint8Array;
  encrypt(key: unknown, nonce: unknown, plaintext: unknown, options: unknown): Uint8Array;
  decrypt(key: unknown, nonce: unknown, ciphertext: unknown, options: unknown): Uint8Array;
  seal(key: unknown, plaintext: unknown, options: unknown): Uint8Array;
  open(key: unknown, sealed: unknown, options: unknown): Uint8Array;
}

const EMPTY = /* @__PURE__ */ new Uint8Array(0);

const notAuthentic = (name: string): Error =>
  new VerificationError(`${name}: the data is not authentic`);

const readAad = (cipher: CipherDeclaration, aad: unknown): Uint8Array =>
  aad === undefined ? EMPTY : readData(cipher, 'aad', aad);

/** Text was encoded into an array of ours, which must not outlive the call. */
function wipeIfText(given: unknown, bytes: Uint8Array): void {
  if (typeof given === 'string') bytes.fill(0);
}

/** `load` runs at the first call. */
export function cipherCalls(
  declaration: CipherDeclaration,
  load: () => CipherDriver,
  readKey: CipherCalls['readKey'] = (key) =>
    readExactly(declaration, 'key', declaration.keyLength, key),
): CipherCalls {
  const { name, nonceLength, tagLength } = declaration;
  // V8 treats a property that is set once as a constant, but not a variable.
  const loaded: { driver?: CipherDriver } = {};
  const driver = (): CipherDriver => (loaded.driver ??= load());

  function encryptBytes(
    key: Uint8Array,
    nonce: Uint8Array,
    aad: unknown,
    plaintext: Uint8Array,
    output: unknown,
  ): Uint8Array {
    const aadBytes = readAad(declaration, aad);
    try {
      checkOutput(declaration, output, lengthOf(plaintext) + tagLength, plaintext);
      return driver().encrypt(key, nonce, aadBytes, plaintext, output);
    } finally {
      wipeIfText(aad, aadBytes);
    }
  }

  function decryptBytes(
    key: Uint8Array,
    nonce: Uint8Array,
    aad: unknown,
    ciphertext: Uint8Array,
    output: unknown,
  ): Uint8Array {
    // Ill-formed text may come from a request. Nothing can have been encrypted with it.
    if (typeof aad === 'string' && !isWellFormed(aad)) throw notAuthentic(name);
    const aadBytes = readAad(declaration, aad);
    try {
      const size = lengthOf(ciphertext) - tagLength;
      if (size < 0) throw notAuthentic(name);
      checkOutput(declaration, output, size, ciphertext);
      const plaintext = driver().decrypt(key, nonce, aadBytes, ciphertext, output);
      if (plaintext === undefined) throw notAuthentic(name);
      return plaintext;
    } finally {
      wipeIfText(aad, aadBytes);
    }
  }

  return {
    declaration,
    driver,
    readKey,

    encrypt(givenKey, givenNonce, plaintext, options) {
      const { aad, output } = readOptions(declaration, options);
      const key = readKey(givenKey);
      const nonce = readNonce(declaration, givenNonce);
      const input = readData(declaration, 'plaintext', plaintext);
      try {
        return encryptBytes(key, nonce, aad, input, output);
      } finally {
        wipeIfText(plaintext, input);
      }
    },

    decrypt(givenKey, givenNonce, ciphertext, options) {
      const { aad, output } = readOptions(declaration, options);
      const key = readKey(givenKey);
      const nonce = readNonce(declaration, givenNonce);
      const input = readCiphertext(declaration, 'ciphertext', ciphertext, tagLength);
      return decryptBytes(key, nonce, aad, input, output);
    },

    seal(givenKey, plaintext, options) {
      const aad = readSealOptions(declaration, options);
      const key = checkNonZero(name, readKey(givenKey));
      const input = readData(declaration, 'plaintext', plaintext);
      try {
        const sealed = allocate(name, nonceLength + lengthOf(input) + tagLength);
        const nonce = randomBytes(nonceLength);
        sealed.set(nonce);
        encryptBytes(key, nonce, aad, input, sealed.subarray(nonceLength));
        return sealed;
      } finally {
        wipeIfText(plaintext, input);
      }
    },

    open(givenKey, sealed, options) {
      const aad = readSealOptions(declaration, options);
      const key = checkNonZero(name, readKey(givenKey));
      const bytes = readCiphertext(declaration, 'sealed', sealed, nonceLength + tagLength);
      const span = readBytes(declaration, bytes);
      const nonceEnd = Math.min(nonceLength, span.length);
      return decryptBytes(key, viewOf(span, 0, nonceEnd), aad, viewOf(span, nonceEnd), undefined);
    },
  };
}

/** The same calls under a copy of the key, and the function that destroys the copy. */
export function prepare(calls: CipherCalls, key: unknown): [CipherCalls, () => void] {
  const { declaration, driver } = calls;
  // Its own ArrayBuffer keeps it off the JavaScript heap, where garbage collection would leave copies.
  const copy = new Uint8Array(new ArrayBuffer(declaration.keyLength));
  copy.set(calls.readKey(key));
  const held = holdKey(declaration, copy, (bytes) => bytes.fill(0));
  return [cipherCalls(declaration, driver, held.get), held.destroy];
}
