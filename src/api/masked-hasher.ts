// A universal hash in progress, with the pad that will hide its digest.
import type { Facts } from '../types.js';
import type { Declaration } from './algorithm.js';
import { checkEncoding, checkOutput } from './arguments.js';
import { deliver, matches, wipe } from './digest.js';
import type { Hasher } from './hasher.js';

export interface Masking extends Facts {
  readonly addPad: NonNullable<Declaration['addPad']>;
}

export class MaskedHasher {
  readonly #masking: Masking;
  readonly #inner: Hasher;
  readonly #pad: Uint8Array;

  constructor(masking: Masking, inner: Hasher, pad: Uint8Array) {
    this.#masking = masking;
    this.#inner = inner;
    this.#pad = pad;
  }

  update(data: unknown): this {
    this.#inner.update(data);
    return this;
  }

  digest(output?: unknown): Uint8Array | string {
    checkOutput(this.#masking, output);
    return deliver(this.#finish(), output);
  }

  verify(tag: unknown, encoding: unknown = 'hex'): boolean {
    checkEncoding(this.#masking, encoding);
    return matches(this.#finish(), tag, encoding);
  }

  clone(): MaskedHasher {
    return new MaskedHasher(this.#masking, this.#inner.clone(), this.#pad.slice());
  }

  destroy(): void {
    this.#inner.destroy();
    wipe(this.#pad);
  }

  #finish(): Uint8Array {
    const digest = this.#inner.digest() as Uint8Array;
    this.#masking.addPad(digest, this.#pad);
    wipe(this.#pad);
    return digest;
  }
}
