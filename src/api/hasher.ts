// A message in progress. Arguments are checked before the state changes, so a call that throws
// leaves the hasher as it was.
import type { Core } from '../engines/engine.js';
import { checkEncoding, checkOutput } from './arguments.js';
import { deliver, matches, wipe } from './digest.js';
import { absorb, readMessage } from './message.js';
import type { Traits } from './traits.js';
import { checkText, opensPair, refuses } from './well-formed.js';

// The members that only some hashers have. They are made where the private fields can be reached.
let verify: (hasher: Hasher, tag: unknown, encoding: unknown) => boolean;
let clone: (hasher: Hasher) => Hasher;
let next: (hasher: Hasher) => void;

/**
 * Takes in the start of the data on several threads, for about `microseconds`. Returns the count of
 * bytes, which is 0 for a hasher or data that threads would not help.
 */
export let share: (hasher: object, data: ArrayBufferView, microseconds: number) => number;

/** Has errors call the data `source`, as `async` does. */
export let takeFromSource: (hasher: object) => void;

class Hasher {
  readonly #facts: Traits;
  readonly #core: Core;
  #state: Uint8Array | undefined;
  readonly #pad: Uint8Array | undefined;
  /** The start of a surrogate pair, with which the last text ended. The next may complete it. */
  #half = '';
  #argument = 'data';

  constructor(facts: Traits, core: Core, state: Uint8Array, pad?: Uint8Array) {
    this.#facts = facts;
    this.#core = core;
    this.#state = state;
    this.#pad = pad;
  }

  update(data: unknown): this {
    if (typeof data === 'string') {
      this.#addText(data);
      return this;
    }
    if (this.#half !== '' && readMessage(this.#facts, data, 'data').length > 0) this.#endText();
    this.#absorb(data);
    return this;
  }

  digest(output?: unknown): Uint8Array | string {
    checkOutput(this.#facts, output);
    return deliver(this.#finish(), output);
  }

  destroy(): void {
    this.#state?.fill(0);
    this.#pad?.fill(0);
    this.#state = undefined;
    this.#half = '';
  }

  static {
    verify = (hasher, tag, encoding = 'hex') => {
      checkEncoding(hasher.#facts, encoding);
      if (hasher.#half === '' || !refuses(hasher.#facts, hasher.#half)) {
        return matches(hasher.#finish(), tag, encoding);
      }
      hasher.destroy();
      return false;
    };
    clone = (hasher) => {
      const twin = createHasher(hasher.#facts, hasher.#core, hasher.#liveState().slice());
      twin.#half = hasher.#half;
      return twin;
    };
    next = (hasher) => {
      hasher.#endText();
      hasher.#facts.vectors?.next(hasher.#facts, hasher.#core, hasher.#liveState());
    };
    takeFromSource = (hasher) => {
      if (#argument in hasher) hasher.#argument = 'source';
    };
    share = (hasher, data, microseconds) => {
      if (!(#core in hasher) || hasher.#half !== '') return 0;
      const state = hasher.#liveState();
      const taken = hasher.#core.share?.(state, data, microseconds) ?? 0;
      if (taken >= 0) return taken;
      hasher.#state = new Uint8Array(-taken);
      hasher.#state.set(state);
      state.fill(0);
      return share(hasher, data, microseconds);
    };
  }

  #absorb(data: unknown): void {
    this.#state = absorb(this.#facts, this.#core, this.#liveState(), data);
  }

  #addText(data: string): void {
    const state = this.#liveState();
    const updated = this.#half === '' ? this.#core.updateText?.(state, data) : undefined;
    if (updated !== undefined) {
      this.#state = updated;
      return;
    }
    const text = this.#half === '' ? data : this.#half + data;
    const half = opensPair(text, text.length - 1) ? text.slice(-1) : '';
    const whole = half === '' ? text : text.slice(0, -1);
    checkText(this.#facts, this.#argument, whole);
    this.#absorb(whole);
    this.#half = half;
  }

  /** No more text can follow, so a half that still waits is a lone surrogate. */
  #endText(): void {
    if (this.#half === '') return;
    checkText(this.#facts, this.#argument, this.#half);
    this.#absorb(this.#half);
    this.#half = '';
  }

  /** Returns the core's digest array, which the caller wipes. */
  #finish(): Uint8Array {
    this.#endText();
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
      throw new Error(`${this.#facts.name}: the hasher has finished (create another)`);
    }
    return this.#state;
  }
}

class UniversalHasher extends Hasher {
  clone(): Hasher {
    return clone(this);
  }
}

/** It has no `clone`: two tags under one pad would reveal the key. */
class OneTimeHasher extends Hasher {
  verify(tag: unknown, encoding?: unknown): boolean {
    return verify(this, tag, encoding);
  }
}

class VerifyingHasher extends OneTimeHasher {
  clone(): Hasher {
    return clone(this);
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

const FOR_BYTES = [UniversalHasher, OneTimeHasher, VerifyingHasher];
const FOR_VECTORS = /* @__PURE__ */ FOR_BYTES.map(withNext);

/** The hasher owns the state, and the pad that will mask its digest. */
export function createHasher(
  facts: Traits,
  core: Core,
  state: Uint8Array,
  pad?: Uint8Array,
): Hasher {
  const classes = facts.vectors ? FOR_VECTORS : FOR_BYTES;
  const isOneTime = pad !== undefined || facts.kind === 'one-time-mac';
  return new classes[facts.kind === 'universal' ? 0 : isOneTime ? 1 : 2](facts, core, state, pad);
}
