// The hashes of `@noble/hashes/sha2.js`. noble's HMAC, HKDF and PBKDF2 create, clone and finish many
// hashers of a block or two. So a short message waits in an array, and is hashed in one call.
import { wrongType } from '../arguments.js';
import { isAttached, isUint8Array, lengthOf } from '../encoding/bytes.js';
import { withUtf8 } from '../encoding/utf8.js';
import { destroyedError } from '../errors.js';
import * as core from '../index.js';

const CAPACITY = 256;
const MAX_SPARES = 8;
/** The wiped arrays of finished hashers. A new one costs more than hashing its contents. */
const spares: Uint8Array[] = [];
const takeArray = (): Uint8Array => spares.pop() ?? new Uint8Array(CAPACITY);

/** Version 1 of noble takes strings too. */
function checked<T>({ name }: core.UnkeyedHash, data: T): T {
  if (typeof data === 'string' || (isUint8Array(data) && isAttached(data))) return data;
  throw wrongType(name, 'data', 'a string, or a Uint8Array that is not detached', data);
}

class NobleHasher {
  /** The length of a block in bytes. */
  readonly blockLen: number;
  /** The length of the digest in bytes. */
  readonly outputLen: number;
  /** The digest has a fixed length. */
  readonly canXOF: boolean = false;
  readonly #hash: core.UnkeyedHash;
  /** The message so far is the first `#length` of these bytes, until it is too long for them. */
  #bytes: Uint8Array | undefined = takeArray();
  #length = 0;
  #hasher: core.Hasher | undefined;

  constructor(hash: core.UnkeyedHash, blockLen: number) {
    this.#hash = hash;
    this.blockLen = blockLen;
    this.outputLen = hash.outputLength;
  }

  #unfinished(): Uint8Array {
    if (this.#bytes !== undefined) return this.#bytes;
    throw destroyedError(this.#hash.name, 'the hasher has finished (create another)');
  }

  /** Adds a piece of the message. */
  update(data: Uint8Array | string): this {
    if (typeof data === 'string') return withUtf8(data, (utf8) => this.update(utf8));
    const end = this.#length + lengthOf(checked(this.#hash, data));
    if (this.#hasher === undefined && end <= CAPACITY) {
      this.#unfinished().set(data, this.#length);
      this.#length = end;
    } else {
      this.#hasher ??= this.#hash.create().update(this.#unfinished().subarray(0, this.#length));
      this.#hasher.update(data);
    }
    return this;
  }

  /** Finishes the hasher, and writes the digest at the start of the array. */
  digestInto(output: Uint8Array): Uint8Array {
    if (!isUint8Array(output)) throw wrongType(this.#hash.name, 'output', 'a Uint8Array', output);
    const start = output.length > this.outputLen ? output.subarray(0, this.outputLen) : output;
    if (this.#hasher) this.#hasher.digest(start);
    else this.#hash(this.#unfinished().subarray(0, this.#length), start);
    this.destroy();
    return output;
  }

  /** Finishes the hasher, and returns the digest. */
  digest(): Uint8Array<ArrayBuffer> {
    return this.digestInto(new Uint8Array(this.outputLen)) as Uint8Array<ArrayBuffer>;
  }

  /** Finishes the hasher and wipes it. */
  destroy(): void {
    const wiped = this.#bytes?.fill(0, 0, this.#length);
    this.#hasher?.destroy();
    this.#bytes = this.#hasher = undefined;
    if (wiped && spares.length < MAX_SPARES) spares.push(wiped);
  }

  /** Makes `to` a copy of this hasher, even if `to` has finished. */
  _cloneInto(to: NobleHasher = new NobleHasher(this.#hash, this.blockLen)): NobleHasher {
    if (to !== this) to.destroy();
    if (to === this || this.#bytes === undefined) return to;
    to.#bytes = takeArray();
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

type Sizes = Pick<NobleHasher, 'blockLen' | 'outputLen' | 'canXOF'>;
type NobleHash = ((data: Uint8Array | string) => Uint8Array<ArrayBuffer>) & Sizes & Others;
type Others = Record<'oid', Uint8Array<ArrayBuffer>> & Record<'create', () => NobleHasher>;

/** `arc` ends the hash's object identifier, which begins 2.16.840.1.101.3.4.2. */
const nobleHash = (hash: core.UnkeyedHash, blockLen: number, arc: number): NobleHash =>
  Object.assign((data: Uint8Array | string) => hash(checked(hash, data)), {
    ...{ blockLen, outputLen: hash.outputLength, canXOF: false },
    oid: Uint8Array.of(6, 9, 96, 134, 72, 1, 101, 3, 4, 2, arc),
    create: (): NobleHasher => new NobleHasher(hash, blockLen),
  });

/** noble's SHA-256, for its `hmac`, `hkdf`, `pbkdf2` and curves. On its own it is not a MAC. */
export const sha256 = /* @__PURE__ */ nobleHash(core.sha256, 64, 1);
/** noble's SHA-384, for its `hmac`, `hkdf`, `pbkdf2` and curves. On its own it is not a MAC. */
export const sha384 = /* @__PURE__ */ nobleHash(core.sha384, 128, 2);
/** noble's SHA-512, for its `hmac`, `hkdf`, `pbkdf2` and curves. On its own it is not a MAC. */
export const sha512 = /* @__PURE__ */ nobleHash(core.sha512, 128, 3);
