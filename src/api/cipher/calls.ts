// The calls behind a cipher's public members. Each checks its arguments, and goes to the back end's
// driver. Options are read first, since a getter there could detach an array or destroy the key.
import { readExactly } from '../../arguments.js';
import type {
  CipherData,
  CipherDeclaration,
  CipherDriver,
  Nonce,
} from '../../backends/contract.js';
import { lengthOf } from '../../encoding/bytes.js';
import { isWellFormed, withUtf8 } from '../../encoding/utf8.js';
import { VerificationError } from '../../errors.js';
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

const readAad = (cipher: CipherDeclaration, aad: unknown): CipherData =>
  aad === undefined ? EMPTY : readData(cipher, 'aad', aad);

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

  function encryptInto(
    key: Uint8Array,
    nonce: Uint8Array,
    aad: CipherData,
    plaintext: CipherData,
    output: unknown,
  ): Uint8Array {
    // Only the text's UTF-8 tells which length the output must have.
    if (typeof plaintext === 'string') return encryptTextInto(key, nonce, aad, plaintext, output);
    checkOutput(declaration, output, lengthOf(plaintext) + tagLength, plaintext);
    return driver().encrypt(key, nonce, aad, plaintext, output) as Uint8Array;
  }

  const encryptTextInto = (
    key: Uint8Array,
    nonce: Uint8Array,
    aad: CipherData,
    text: string,
    output: unknown,
  ): Uint8Array => withUtf8(text, (bytes) => encryptInto(key, nonce, aad, bytes, output));

  function decryptBytes(
    key: Uint8Array,
    nonce: Nonce,
    givenAad: unknown,
    ciphertext: Uint8Array,
    output: unknown,
  ): Uint8Array {
    // Ill-formed text may come from a request. Nothing can have been encrypted with it.
    if (typeof givenAad === 'string' && !isWellFormed(givenAad)) throw notAuthentic(name);
    const aad = readAad(declaration, givenAad);
    const size = lengthOf(ciphertext) - tagLength - (nonce === undefined ? nonceLength : 0);
    if (size < 0) throw notAuthentic(name);
    checkOutput(declaration, output, size, ciphertext);
    const plaintext = driver().decrypt(key, nonce, aad, ciphertext, output);
    if (plaintext === undefined) throw notAuthentic(name);
    return plaintext as Uint8Array;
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
      const checkedAad = readAad(declaration, aad);
      if (output !== undefined) return encryptInto(key, nonce, checkedAad, input, output);
      return driver().encrypt(key, nonce, checkedAad, input, undefined) as Uint8Array;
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
      return driver().encrypt(
        key,
        undefined,
        readAad(declaration, aad),
        input,
        undefined,
      ) as Uint8Array;
    },

    open(givenKey, sealed, options) {
      const aad = readSealOptions(declaration, options);
      const key = checkNonZero(name, readKey(givenKey));
      const bytes = readCiphertext(declaration, 'sealed', sealed, nonceLength + tagLength);
      return decryptBytes(key, undefined, aad, bytes, undefined);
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
