// A message in progress. Arguments are checked before the state changes, so a call that throws
// leaves the hasher as it was.
import type { Core } from '../engines/engine.js';
import { checkEncoding, checkOutput } from './arguments.js';
import { deliver, matches, wipe } from './digest.js';
import { absorb } from './message.js';
import type { Traits } from './traits.js';

// The members that only some hashers have. They are made where the private fields can be reached.
let verify: (hasher: Hasher, tag: unknown, encoding: unknown) => boolean;
let next: (hasher: Hasher) => void;

/**
 * Takes in the start of the data on several threads, for about `microseconds`. Returns the count of
 * bytes, which is 0 for a hasher or data that threads would not help.
 */
export let share: (hasher: object, data: ArrayBufferView, microseconds: number) => number;

class Hasher {
  readonly #facts: Traits;
  readonly #core: Core;
  #state: Uint8Array | undefined;
  readonly #pad: Uint8Array | undefined;

  constructor(facts: Traits, core: Core, state: Uint8Array, pad?: Uint8Array) {
    this.#facts = facts;
    this.#core = core;
    this.#state = state;
    this.#pad = pad;
  }

  update(data: unknown): this {
    this.#state = absorb(this.#facts, this.#core, this.#liveState(), data);
    return this;
  }

  digest(output?: unknown): Uint8Array | string {
    checkOutput(this.#facts, output);
    return deliver(this.#finish(), output);
  }

  clone(): Hasher {
    return createHasher(this.#facts, this.#core, this.#liveState().slice(), this.#pad?.slice());
  }

  destroy(): void {
    this.#state?.fill(0);
    this.#pad?.fill(0);
    this.#state = undefined;
  }

  static {
    verify = (hasher, tag, encoding = 'hex') => {
      checkEncoding(hasher.#facts, encoding);
      return matches(hasher.#finish(), tag, encoding);
    };
    next = (hasher) =>
      hasher.#facts.vectors?.next(hasher.#facts, hasher.#core, hasher.#liveState());
    share = (hasher, data, microseconds) => {
      if (!(#core in hasher)) return 0;
      const state = hasher.#liveState();
      const taken = hasher.#core.share?.(state, data, microseconds) ?? 0;
      if (taken >= 0) return taken;
      hasher.#state = new Uint8Array(-taken);
      hasher.#state.set(state);
      state.fill(0);
      return share(hasher, data, microseconds);
    };
  }

  /** Returns the core's digest array, which the caller wipes. */
  #finish(): Uint8Array {
    const { digest } = this.#core;
    const state = this.#liveState();
    // First, for even a call that overflows the stack may have wiped the state.
    this.#state = undefined;
    this.#core.finish(state);
    if (this.#pad !== undefined) {
      this.#facts.addPad?.(digest, this.#pad);
      wipe(this.#pad);
    }
    return digest;
  }

  #liveState(): Uint8Array {
    if (this.#state === undefined) {
      throw new Error(`${this.#facts.name}: the hasher has finished (create or clone another)`);
    }
    return this.#state;
  }
}

class VerifyingHasher extends Hasher {
  verify(tag: unknown, encoding?: unknown): boolean {
    return verify(this, tag, encoding);
  }
}

function withNext(Base: typeof Hasher): typeof Hasher {
  return class VectorHasher extends Base {
    next(): this {
      next(this);
      return this;
    }
  };
}

const FOR_BYTES = [Hasher, VerifyingHasher];
const FOR_VECTORS = /* @__PURE__ */ FOR_BYTES.map(withNext);

/** The hasher owns the state, and the pad that will mask its digest. */
export function createHasher(
  facts: Traits,
  core: Core,
  state: Uint8Array,
  pad?: Uint8Array,
): Hasher {
  const classes = facts.vectors ? FOR_VECTORS : FOR_BYTES;
  return new classes[facts.kind === 'universal' ? 0 : 1](facts, core, state, pad);
}
