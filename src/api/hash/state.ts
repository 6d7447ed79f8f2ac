// The state of a hash whose message comes in pieces, behind a hasher or an `async` call. A call that
// throws leaves the state unchanged.
import {
  destroy,
  type HashDeclaration,
  type HashDriver,
  type OpenFile,
  type Secret,
} from '../../backends/contract.js';
import { isHighSurrogate } from '../../encoding/utf8.js';
import { destroyedError } from '../../errors.js';
import type { Sink } from '../../io/feed.js';
import { checkData, readBytes } from '../../message.js';
import { discardGathered, flushGathered, gather } from './gather.js';

export class HashState implements Sink {
  readonly declaration: HashDeclaration;
  readonly driver: HashDriver;
  #secret: Secret | undefined;
  /** The data's name in errors. */
  readonly #argument: string;
  /** A high surrogate with which the last text ended. The next text may complete the pair. */
  pendingSurrogate = '';
  /** False for a state that may be near the longest message, where each update must be checked at once. */
  gathers = true;

  constructor(declaration: HashDeclaration, driver: HashDriver, secret: Secret, argument: string) {
    this.declaration = declaration;
    this.driver = driver;
    this.#secret = secret;
    this.#argument = argument;
  }

  /** The library's own state, after all of the data so far. */
  secret(): Secret {
    const secret = this.#unflushed();
    flushGathered(secret);
    return secret;
  }

  #unflushed(): Secret {
    if (this.#secret !== undefined) return this.#secret;
    throw destroyedError(this.declaration.name, 'the hasher has finished (create another)');
  }

  update(data: unknown): void {
    if (typeof data === 'string') {
      const text = this.pendingSurrogate === '' ? data : this.pendingSurrogate + data;
      const endsInPair = text !== '' && isHighSurrogate(text, text.length - 1) === 1;
      this.#add(endsInPair ? text.slice(0, -1) : text);
      this.pendingSurrogate = endsInPair ? text.slice(-1) : '';
      return;
    }
    const isPending = this.pendingSurrogate !== '';
    if (isPending && readBytes(this.declaration, data, this.#argument).length > 0) this.#endText();
    this.#add(data);
  }

  next(): void {
    if (this.pendingSurrogate !== '') {
      // If no further part is allowed, this throws before the surrogate is hashed.
      const trial = { bytes: this.secret().bytes.slice() };
      try {
        this.driver.next(trial);
      } finally {
        destroy(trial);
      }
    }
    this.#endText();
    this.driver.next(this.secret());
  }

  updateParallel(data: Uint8Array | OpenFile, microseconds: number): number {
    if (this.pendingSurrogate !== '') return 0;
    return this.driver.updateParallel?.(this.secret(), data, microseconds) ?? 0;
  }

  /** Returns the driver's own array, which the caller must wipe before the driver's next call. */
  finish(): Uint8Array {
    this.#endText();
    const secret = this.secret();
    // This comes first, since even a call that overflows the stack may have wiped the secret.
    this.#secret = undefined;
    return this.driver.finish(secret, 0);
  }

  clone(): HashState {
    const secret = { bytes: this.secret().bytes.slice() };
    const copy = new HashState(this.declaration, this.driver, secret, this.#argument);
    copy.pendingSurrogate = this.pendingSurrogate;
    copy.gathers = this.gathers;
    return copy;
  }

  destroy(): void {
    if (this.#secret) {
      discardGathered(this.#secret);
      destroy(this.#secret);
    }
    this.#secret = undefined;
    this.pendingSurrogate = '';
  }

  #add(data: unknown): void {
    if (this.gathers && gather(this.driver, this.#unflushed(), data)) return;
    const secret = this.secret();
    try {
      this.driver.update(secret, data);
    } catch (error) {
      checkData(this.declaration, data, this.#argument);
      throw error;
    }
  }

  /** No more text can follow, so a pending surrogate is a lone one. */
  #endText(): void {
    if (this.pendingSurrogate === '') return;
    this.#add(this.pendingSurrogate);
    this.pendingSurrogate = '';
  }
}
