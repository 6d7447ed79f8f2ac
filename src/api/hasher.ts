// A message in progress. Arguments are checked before the state changes, so a call that throws
// leaves the hasher as it was.
import type { Core } from '../engines/engine.js';
import type { Facts } from '../types.js';
import { checkEncoding, checkOutput } from './arguments.js';
import { deliver, matches } from './digest.js';
import { absorb } from './message.js';

export class Hasher {
  readonly #facts: Facts;
  readonly #core: Core;
  #state: Uint8Array | undefined;

  constructor(facts: Facts, core: Core, state: Uint8Array) {
    this.#facts = facts;
    this.#core = core;
    this.#state = state;
  }

  update(data: unknown): this {
    this.#state = absorb(this.#facts, this.#core, this.#liveState(), data);
    return this;
  }

  digest(output?: unknown): Uint8Array | string {
    checkOutput(this.#facts, output);
    this.#core.finish(this.#liveState());
    this.#state = undefined;
    return deliver(this.#core.digest, output);
  }

  clone(): Hasher {
    return createHasher(this.#facts, this.#core, this.#liveState().slice());
  }

  destroy(): void {
    this.#state?.fill(0);
    this.#state = undefined;
  }

  #liveState(): Uint8Array {
    if (this.#state === undefined) {
      throw new Error(`${this.#facts.name}: the hasher has finished (create or clone another)`);
    }
    return this.#state;
  }
}

class VerifyingHasher extends Hasher {
  readonly #facts: Facts;

  constructor(facts: Facts, core: Core, state: Uint8Array) {
    super(facts, core, state);
    this.#facts = facts;
  }

  verify(tag: unknown, encoding: unknown = 'hex'): boolean {
    checkEncoding(this.#facts, encoding);
    return matches(super.digest() as Uint8Array, tag, encoding);
  }
}

export function createHasher(facts: Facts, core: Core, state: Uint8Array): Hasher {
  return new (facts.kind === 'universal' ? Hasher : VerifyingHasher)(facts, core, state);
}
