// The interface `Checksum` of `@smithy/types`.
import { isUint8Array, lengthOf } from '../encoding/bytes.js';
import { backend, type Hasher, hmacSha256, type Message, sha256 } from '../index.js';

/** From this length on, the platform's SHA-256 beats WebAssembly's by more than a copy costs. */
const MIN_FOR_PLATFORM = 32_768;

/** HMAC pads its key with zeros, so this is the same as an empty key. */
const EMPTY_KEY = /* @__PURE__ */ new Uint8Array(1);

/** The option `sha256` of the AWS SDK's clients: SHA-256 or, given a secret, its HMAC. */
export class Sha256 {
  /** The length of the digest in bytes. */
  readonly digestLength: number = 32;
  readonly #secret: Message | undefined;
  #hasher: Hasher;
  #isEmpty = true;
  /** A copy of the only piece so far, if that is long. The hasher has not seen it. */
  #body: Uint8Array | undefined;

  constructor(secret?: Message) {
    this.#secret = (secret as ArrayBuffer | undefined)?.byteLength === 0 ? EMPTY_KEY : secret;
    this.#hasher = this.#start();
  }

  #start(): Hasher {
    return this.#secret ? hmacSha256.create(this.#secret) : sha256.create();
  }

  /** Adds a piece of the message. */
  update(data: Message, encoding?: string): void {
    const isLong = isUint8Array(data) && lengthOf(data) >= MIN_FOR_PLATFORM;
    if (isLong && this.#isEmpty && !this.#secret && backend().name.startsWith('wasm')) {
      this.#body = new Uint8Array(data);
    } else {
      if (this.#body) this.#hasher.update(this.#body);
      this.#body = undefined;
      this.#hasher.update(data, encoding as 'utf8');
    }
    this.#isEmpty = false;
  }

  /** Resolves to the digest so far. With a secret, it finishes the hasher. */
  async digest(): Promise<Uint8Array<ArrayBuffer>> {
    if (this.#body) return sha256.async(this.#body);
    return (this.#secret ? this.#hasher : this.#hasher.clone()).digest();
  }

  /** Starts a new message, under the same secret. */
  reset(): void {
    this.#hasher.destroy();
    this.#hasher = this.#start();
    this.#body = undefined;
    this.#isEmpty = true;
  }
}
