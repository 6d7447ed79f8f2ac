// The hashes of `@noble/hashes/sha2.js`. noble's HMAC, HKDF and PBKDF2 create, clone and finish many
// hashers of a block or two. So a short message waits in an array, and is hashed in one call.
import { wrongType } from '../arguments.js';
import { isAttached, isUint8Array, lengthOf } from '../encoding/bytes.js';
import { withUtf8 } from '../encoding/utf8.js';
import { argumentError, destroyedError } from '../errors.js';
import * as brwhash from '../index.js';

/** The most bytes that wait. */
const CAPACITY = 256;
/** The wiped arrays of finished hashers, since a new one costs more than hashing its contents. */
const spares: Uint8Array[] = [];
const MAX_SPARES = 8;

const blockLengthOf = (hash: brwhash.UnkeyedHash): number => (hash.outputLength > 32 ? 128 : 64);

/** Version 1 of noble takes strings too. */
function checkMessage({ name }: brwhash.UnkeyedHash, data: unknown): void {
  if (typeof data === 'string' || (isUint8Array(data) && isAttached(data))) return;
  throw wrongType(name, 'data', 'a string, or a Uint8Array that is not detached', data);
}

class NobleHasher {
  /** The length of a block in bytes. */
  readonly blockLen: number;
  /** The length of the digest in bytes. */
  readonly outputLen: number;
  /** The digest has a fixed length. */
  readonly canXOF = false;
  readonly #hash: brwhash.UnkeyedHash;
  /** The message so far is either the first `#length` bytes of `#bytes`, or else in `#hasher`. */
  #bytes: Uint8Array | undefined = spares.pop() ?? new Uint8Array(CAPACITY);
  #length = 0;
  #hasher: brwhash.Hasher | undefined;

  constructor(hash: brwhash.UnkeyedHash) {
    this.#hash = hash;
    this.blockLen = blockLengthOf(hash);
    this.outputLen = hash.outputLength;
  }

  #unfinished(): Uint8Array {
    if (this.#bytes !== undefined) return this.#bytes;
    throw destroyedError(this.#hash.name, 'the hasher has finished (create another)');
  }

  /** Adds a piece of the message. */
  update(data: Uint8Array | string): this {
    const bytes = this.#unfinished();
    checkMessage(this.#hash, data);
    if (typeof data === 'string') return withUtf8(data, (utf8) => this.update(utf8));
    if (this.#hasher === undefined && this.#length + lengthOf(data) <= CAPACITY) {
      bytes.set(data, this.#length);
      this.#length += lengthOf(data);
    } else {
      this.#hasher ??= this.#hash.create().update(bytes.subarray(0, this.#length));
      this.#hasher.update(data);
    }
    return this;
  }

  /** Finishes the hasher, and writes the digest at the start of the array. */
  digestInto(output: Uint8Array): void {
    const [hash, bytes, size] = [this.#hash, this.#unfinished(), this.outputLen];
    if (!isUint8Array(output)) throw wrongType(hash.name, 'output', 'a Uint8Array', output);
    if (output.length < size)
      throw argumentError(RangeError, hash.name, 'output', `must have ${size} bytes or more`);
    const start = output.length === size ? output : output.subarray(0, size);
    if (this.#hasher) this.#hasher.digest(start);
    else hash(bytes.subarray(0, this.#length), start);
    this.destroy();
  }

  /** Finishes the hasher, and returns the digest. */
  digest(): Uint8Array<ArrayBuffer> {
    const output = new Uint8Array(this.outputLen);
    this.digestInto(output);
    return output;
  }

  /** Finishes the hasher and wipes it. */
  destroy(): void {
    this.#hasher?.destroy();
    if (this.#bytes?.fill(0, 0, this.#length) && spares.length < MAX_SPARES)
      spares.push(this.#bytes);
    this.#bytes = this.#hasher = undefined;
    this.#length = 0;
  }

  /** Makes `to` a copy of this hasher, even if `to` has finished. */
  _cloneInto(to: NobleHasher = new NobleHasher(this.#hash)): NobleHasher {
    if (to === this) return to;
    to.destroy();
    if (this.#bytes === undefined) return to;
    to.#bytes = spares.pop() ?? new Uint8Array(CAPACITY);
    to.#bytes.set(this.#bytes);
    to.#length = this.#length;
    to.#hasher = this.#hasher?.clone();
    return to;
  }

  /** Returns an independent copy. */
  clone(): NobleHasher {
    return this._cloneInto();
  }
}

type NobleHash = ((data: Uint8Array | string) => Uint8Array<ArrayBuffer>) &
  Pick<NobleHasher, 'blockLen' | 'outputLen' | 'canXOF'> & {
    /** The hash's object identifier, in DER. */
    readonly oid: Uint8Array<ArrayBuffer>;
    /** Returns a hasher. */
    create(): NobleHasher;
  };

/** `arc` ends the object identifier 2.16.840.1.101.3.4.2. */
function nobleHash(hash: brwhash.UnkeyedHash, arc: number): NobleHash {
  function digestOf(data: Uint8Array | string): Uint8Array<ArrayBuffer> {
    checkMessage(hash, data);
    return hash(data);
  }
  return Object.assign(digestOf, {
    blockLen: blockLengthOf(hash),
    outputLen: hash.outputLength,
    canXOF: false as const,
    oid: Uint8Array.of(6, 9, 96, 134, 72, 1, 101, 3, 4, 2, arc),
    create: () => new NobleHasher(hash),
  });
}

/** noble's SHA-256, for its `hmac`, `hkdf`, `pbkdf2` and curves. On its own it is not a MAC. */
export const sha256: NobleHash = /* @__PURE__ */ nobleHash(brwhash.sha256, 1);

/** noble's SHA-384, for its `hmac`, `hkdf`, `pbkdf2` and curves. On its own it is not a MAC. */
export const sha384: NobleHash = /* @__PURE__ */ nobleHash(brwhash.sha384, 2);

/** noble's SHA-512, for its `hmac`, `hkdf`, `pbkdf2` and curves. On its own it is not a MAC. */
export const sha512: NobleHash = /* @__PURE__ */ nobleHash(brwhash.sha512, 3);
