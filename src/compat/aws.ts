// The interface `Checksum` of `@smithy/types`. Without a secret, it holds copies of a message's pieces to
// hash them in one call: a short message since that is cheaper than a hasher, and a long one for WebCrypto.
import { isUint8Array, lengthOf } from '../encoding/bytes.js';
import { backend, type Hasher, hmacSha256, type Message, sha256 } from '../index.js';

const SHORT = 2048;
/** WebCrypto beats WebAssembly from `MIN` bytes on. At most `MAX` wait, unless they are one piece. */
const WEB = { MIN: 12_000, MAX: 2 ** 24 };
const isWebFaster = (): boolean => !!globalThis.crypto?.subtle && /^wasm/.test(backend().name);
const isWorthHolding = (held: number, more: number): boolean =>
  more > 0 && (held + more <= SHORT || ((held + more <= WEB.MAX || held === 0) && isWebFaster()));

/** Short copies are cut from this, since a new buffer costs more than hashing one. */
let pool: ArrayBuffer | undefined;
let used = 0;

function joined(pieces: readonly Uint8Array[], length: number): Uint8Array<ArrayBuffer> {
  if (!pool || used > 7 * SHORT) [pool, used] = [new ArrayBuffer(8 * SHORT), 0];
  const copy = length > SHORT ? new Uint8Array(length) : new Uint8Array(pool, used, length);
  if (length <= SHORT) used += length;
  for (let i = 0, at = 0; i < pieces.length; at += pieces[i++].length) copy.set(pieces[i], at);
  return copy;
}

/** The option `sha256` of the AWS SDK's clients: SHA-256 or, given a secret, its HMAC. */
export class Sha256 {
  /** The length of the digest in bytes. */
  readonly digestLength = 32;
  readonly #secret: Message | undefined;
  #hasher: Hasher | undefined;
  /** The message and its length, for as long as there is no hasher. */
  #pieces: Uint8Array<ArrayBuffer>[] = [];
  #length = 0;

  constructor(secret?: Message) {
    // HMAC pads its key with zeros, so one zero is the same as no bytes.
    this.#secret = (secret as ArrayBuffer | undefined)?.byteLength === 0 ? '\0' : secret;
    this.reset();
  }

  /** Adds a piece of the message. */
  update(data: Message, encoding?: string): void {
    if (!this.#hasher && isUint8Array(data) && isWorthHolding(this.#length, lengthOf(data))) {
      this.#pieces.push(joined([data], lengthOf(data)));
      this.#length += lengthOf(data);
    } else {
      this.#hasher ??= sha256.create();
      for (const piece of this.#pieces.splice(0)) this.#hasher.update(piece);
      this.#hasher.update(data, encoding as 'utf8');
    }
  }

  /** Resolves to the digest so far. With a secret, it finishes the hasher. */
  async digest(): Promise<Uint8Array<ArrayBuffer>> {
    if (this.#hasher) return (this.#secret ? this.#hasher : this.#hasher.clone()).digest();
    const whole = this.#pieces.length === 1 ? this.#pieces[0] : joined(this.#pieces, this.#length);
    if (whole.length < WEB.MIN || !isWebFaster()) return sha256(whole);
    return new Uint8Array(await crypto.subtle.digest('SHA-256', whole));
  }

  /** Starts a new message, under the same secret. */
  reset(): void {
    this.#hasher?.destroy();
    this.#hasher = this.#secret ? hmacSha256.create(this.#secret) : undefined;
    this.#pieces = [];
    this.#length = 0;
  }
}
