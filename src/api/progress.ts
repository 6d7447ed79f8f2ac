// A message that comes in pieces, behind a hasher or an `async` call. A call that throws leaves it as
// it was.
import { type Driver, destroy, type OpenFile, type Secret } from '../backends/contract.js';
import { isHighSurrogate } from '../encoding/utf8.js';
import type { Sink } from '../io/feed.js';
import { checkData, readBytes } from '../message.js';
import type { Definition } from './declare.js';

export class Progress implements Sink {
  readonly declaration: Definition;
  readonly driver: Driver;
  #state: Secret | undefined;
  /** What errors call the data. */
  readonly #argument: string;
  /** The start of a surrogate pair, with which the last text ended. The next may complete it. */
  half = '';

  constructor(declaration: Definition, driver: Driver, state: Secret, argument: string) {
    this.declaration = declaration;
    this.driver = driver;
    this.#state = state;
    this.#argument = argument;
  }

  update(data: unknown): void {
    if (typeof data === 'string') {
      const text = this.half === '' ? data : this.half + data;
      const isCut = text !== '' && isHighSurrogate(text, text.length - 1) === 1;
      this.#add(isCut ? text.slice(0, -1) : text);
      this.half = isCut ? text.slice(-1) : '';
      return;
    }
    if (this.half !== '' && readBytes(this.declaration, data, this.#argument).length > 0) {
      this.#endText();
    }
    this.#add(data);
  }

  next(): void {
    this.#endText();
    this.driver.next(this.state());
  }

  updateParallel(data: Uint8Array | OpenFile, microseconds: number): number {
    if (this.half !== '') return 0;
    return this.driver.updateParallel?.(this.state(), data, microseconds) ?? 0;
  }

  /** Lends out the digest, as a driver does. */
  finish(): Uint8Array {
    this.#endText();
    const state = this.state();
    // First, for even a call that overflows the stack may have wiped the state.
    this.#state = undefined;
    return this.driver.finish(state, 0);
  }

  clone(): Progress {
    const state = { bytes: this.state().bytes.slice() };
    const copy = new Progress(this.declaration, this.driver, state, this.#argument);
    copy.half = this.half;
    return copy;
  }

  destroy(): void {
    if (this.#state) destroy(this.#state);
    this.#state = undefined;
    this.half = '';
  }

  #add(data: unknown): void {
    const state = this.state();
    try {
      this.driver.update(state, data);
    } catch (error) {
      checkData(this.declaration, data, this.#argument);
      throw error;
    }
  }

  /** No more text can follow, so a half that still waits is a lone surrogate. */
  #endText(): void {
    if (this.half === '') return;
    this.#add(this.half);
    this.half = '';
  }

  state(): Secret {
    if (this.#state === undefined) {
      throw new Error(`${this.declaration.name}: the hasher has finished (create another)`);
    }
    return this.#state;
  }
}
