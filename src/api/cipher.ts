// The public form of a cipher: its calls, and the checks of their arguments.
import {
  checkOptions,
  checkOutputOfSize,
  readBinding,
  readExactly,
  readSpan,
} from '../arguments.js';
import { availableBackends, chosenBackend } from '../backends/choice.js';
import { newResult, TAG_LENGTH } from '../backends/cipher.js';
import type { Backend, CipherDeclaration, CipherDriver } from '../backends/contract.js';
import {
  isAttached,
  isUint8Array,
  lengthOf,
  overlapsPartly,
  typeName,
  viewOf,
} from '../encoding/bytes.js';
import { randomBytes } from '../encoding/random.js';
import { encodeUtf8, isWellFormed } from '../encoding/utf8.js';
import { VerificationError } from '../errors.js';
import { IllFormedTextError, readBytes } from '../message.js';
import type { Named } from '../types/index.js';
import { checkNonZero } from '../zero-key.js';
import { destroyedError } from './declare.js';
import { EVERY_BACKEND } from './every-backend.js';
import { randomKey } from './shapes.js';

const KEY_LENGTH = 32;
/** A nonce of this length can be random. */
const LONG_NONCE = 24;
/** 2^38 − 64, beyond which the block counter would repeat. esbuild keeps a power in every bundle. */
const LONGEST_PLAINTEXT = 274_877_906_880;

const NONE = /* @__PURE__ */ new Uint8Array(0);
const OPTIONS = ['aad', 'output'];
const SEAL_OPTIONS = ['aad'];

interface Options {
  readonly aad?: unknown;
  readonly output?: unknown;
}

type ReadKey = (key: unknown) => Uint8Array;

const notAuthentic = ({ name }: Named): VerificationError =>
  new VerificationError(`${name}: the data is not authentic`);

/** Text becomes a new array, which the caller wipes. `extra` bytes of the data are no plaintext. */
function readData(cipher: Named, argument: string, data: unknown, extra = 0): Uint8Array {
  if (typeof data === 'string') {
    if (!isWellFormed(data)) throw new IllFormedTextError(cipher, argument);
    return encodeUtf8(data);
  }
  const isPlain = isUint8Array(data) && isAttached(data) && lengthOf(data) <= LONGEST_PLAINTEXT;
  if (isPlain) return data;
  const span = readBytes(cipher, data, argument);
  const demand = `${cipher.name}: ${argument} must have at most`;
  if (span.length - extra > LONGEST_PLAINTEXT) {
    throw new RangeError(`${demand} ${LONGEST_PLAINTEXT + extra} bytes, got ${span.length}`);
  }
  try {
    return viewOf(span);
  } catch (cause) {
    throw new RangeError(`${demand} as many bytes as a Uint8Array, got ${span.length}`, { cause });
  }
}

function readCiphertext(cipher: Named, argument: string, data: unknown, extra: number): Uint8Array {
  if (typeof data === 'string') {
    throw new TypeError(
      `${cipher.name}: ${argument} must be bytes, got a string (decode it with fromBase64 or fromHex)`,
    );
  }
  if (!isUint8Array(data)) readSpan(cipher, argument, 'an ArrayBuffer or a view of one', data);
  return readData(cipher, argument, data, extra);
}

function checkDestination(
  cipher: Named,
  output: unknown,
  size: number,
  input: Uint8Array,
): asserts output is Uint8Array | undefined {
  if (output === undefined) return;
  if (!isUint8Array(output)) {
    throw new TypeError(`${cipher.name}: output must be a Uint8Array, got ${typeName(output)}`);
  }
  checkOutputOfSize(cipher, output, size);
  if (overlapsPartly(input, output)) {
    throw new RangeError(
      `${cipher.name}: output must start where the input does, or not overlap it`,
    );
  }
}

/**
 * The four calls, with a key first. They read their options before all else, since a getter there could
 * detach an array or destroy the key.
 */
function callsOf(cipher: CipherDeclaration, driver: () => CipherDriver, readKey: ReadKey) {
  const { name, nonceLength } = cipher;

  function readOptions(options: unknown): Options {
    if (options === undefined) return {};
    checkOptions(name, OPTIONS, options);
    const { aad, output } = options as Options;
    return { aad, output };
  }

  function readSealAad(options: unknown): unknown {
    if (options === undefined) return undefined;
    checkOptions(name, SEAL_OPTIONS, options);
    return readBinding(name, options as Options, 'aad');
  }

  function readNonce(nonce: unknown): Uint8Array {
    if (nonceLength < LONG_NONCE && isUint8Array(nonce) && lengthOf(nonce) === LONG_NONCE) {
      throw new RangeError(
        `${name}: nonce must be ${nonceLength} bytes, got ${LONG_NONCE} (is it for x${name}?)`,
      );
    }
    return readExactly(cipher, 'nonce', nonceLength, nonce);
  }

  function run(
    decrypts: boolean,
    key: Uint8Array,
    nonce: Uint8Array,
    aad: unknown,
    input: Uint8Array,
    output: unknown,
  ): Uint8Array {
    // No tag belongs to ill-formed text, which may come from a request.
    if (decrypts && typeof aad === 'string' && !isWellFormed(aad)) throw notAuthentic(cipher);
    const bytes = aad === undefined ? NONE : readData(cipher, 'aad', aad);
    try {
      const size = lengthOf(input) + (decrypts ? -TAG_LENGTH : TAG_LENGTH);
      if (size < 0) throw notAuthentic(cipher);
      checkDestination(cipher, output, size, input);
      const result = driver()(decrypts, key, nonce, bytes, input, size, output);
      if (result === undefined) throw notAuthentic(cipher);
      return result;
    } finally {
      if (typeof aad === 'string') bytes.fill(0);
    }
  }

  return {
    encrypt(key: unknown, nonce: unknown, plaintext: unknown, options: unknown): Uint8Array {
      const { aad, output } = readOptions(options);
      const ownKey = readKey(key);
      const ownNonce = readNonce(nonce);
      const input = readData(cipher, 'plaintext', plaintext);
      try {
        return run(false, ownKey, ownNonce, aad, input, output);
      } finally {
        if (typeof plaintext === 'string') input.fill(0);
      }
    },

    decrypt(key: unknown, nonce: unknown, ciphertext: unknown, options: unknown): Uint8Array {
      const { aad, output } = readOptions(options);
      const ownKey = readKey(key);
      const ownNonce = readNonce(nonce);
      const input = readCiphertext(cipher, 'ciphertext', ciphertext, TAG_LENGTH);
      return run(true, ownKey, ownNonce, aad, input, output);
    },

    seal(key: unknown, plaintext: unknown, options: unknown): Uint8Array {
      const aad = readSealAad(options);
      const ownKey = checkNonZero(name, readKey(key));
      const input = readData(cipher, 'plaintext', plaintext);
      try {
        const sealed = newResult(name, nonceLength + lengthOf(input) + TAG_LENGTH);
        const nonce = randomBytes(nonceLength);
        sealed.set(nonce);
        run(false, ownKey, nonce, aad, input, sealed.subarray(nonceLength));
        return sealed;
      } finally {
        if (typeof plaintext === 'string') input.fill(0);
      }
    },

    open(key: unknown, sealed: unknown, options: unknown): Uint8Array {
      const aad = readSealAad(options);
      const ownKey = checkNonZero(name, readKey(key));
      const bytes = readCiphertext(cipher, 'sealed', sealed, nonceLength + TAG_LENGTH);
      const span = readBytes(cipher, bytes);
      const cut = Math.min(nonceLength, span.length);
      return run(true, ownKey, viewOf(span, 0, cut), aad, viewOf(span, cut), undefined);
    },
  };
}

/** The driver is loaded at the first call. `T` is the public type that the nonce's length gives. */
export function declareCipher<T>(cipher: CipherDeclaration, backend?: Backend): T {
  const { name, nonceLength } = cipher;
  const loaded: { driver?: CipherDriver } = {};
  const driver = (): CipherDriver =>
    (loaded.driver ??= (backend ?? chosenBackend()).loadCipher(cipher));
  const algorithm = {
    name,
    kind: 'aead',
    keyLength: KEY_LENGTH,
    nonceLength,
    tagLength: TAG_LENGTH,
  };
  const seals = nonceLength === LONG_NONCE;
  const readKey: ReadKey = (key) => readExactly(cipher, 'key', KEY_LENGTH, key);

  function withKey(key: unknown): object {
    // Outside the JavaScript heap, where a collection would leave copies.
    const copy = new Uint8Array(new ArrayBuffer(KEY_LENGTH));
    copy.set(readKey(key));
    let isDestroyed = false;
    const { encrypt, decrypt, seal, open } = callsOf(cipher, driver, () => {
      if (isDestroyed) throw destroyedError(cipher);
      return copy;
    });
    const none = undefined;
    return Object.freeze({
      ...algorithm,
      encrypt: (nonce: unknown, data: unknown, options: unknown) =>
        encrypt(none, nonce, data, options),
      decrypt: (nonce: unknown, data: unknown, options: unknown) =>
        decrypt(none, nonce, data, options),
      ...(seals && {
        seal: (data: unknown, options: unknown) => seal(none, data, options),
        open: (data: unknown, options: unknown) => open(none, data, options),
      }),
      destroy(): void {
        copy.fill(0);
        isDestroyed = true;
      },
    });
  }

  const { encrypt, decrypt, seal, open } = callsOf(cipher, driver, readKey);
  const members = {
    ...algorithm,
    encrypt,
    decrypt,
    ...(seals && { seal, open }),
    withKey,
    generateKey: (encoding: unknown) => randomKey(algorithm, encoding),
  };
  const value = (): unknown[] =>
    availableBackends().map((each) =>
      each === chosenBackend() ? members : declareCipher(cipher, each),
    );
  return Object.freeze(Object.defineProperty(members, EVERY_BACKEND, { value })) as T;
}
