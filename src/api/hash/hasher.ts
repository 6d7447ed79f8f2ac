// The hashers that `create` returns. Each has only the members that are safe for its algorithm.
import { checkEncoding, checkOutput } from '../../arguments.js';
import { DISPOSE } from '../../dispose.js';
import { matchesTag, outputDigest } from '../../encoding/digest.js';
import { argumentError } from '../../errors.js';
import { IllFormedTextError } from '../../message.js';
import type { Named } from '../../types/index.js';
import type { HashState } from './state.js';

/**
 * Node's `update(text, 'hex')` decodes the text, so ignoring that argument would hash other bytes. Node
 * itself ignores it when the data is bytes, or when it is not a string.
 */
function checkUtf8({ name }: Named, data: unknown, encoding: unknown): void {
  if (typeof data !== 'string' || typeof encoding !== 'string') return;
  if (/^utf-?8$/i.test(encoding)) return;
  const problem =
    "must be 'utf8' or left out (decode other text first, as with fromHex or fromBase64)";
  throw argumentError(TypeError, name, "update's encoding", problem);
}

class Hasher {
  readonly #state: HashState;

  constructor(state: HashState) {
    this.#state = state;
  }

  update(data: unknown, encoding?: unknown): this {
    if (encoding !== undefined) checkUtf8(this.#state.declaration, data, encoding);
    this.#state.update(data);
    return this;
  }

  digest(output?: unknown): Uint8Array | string {
    checkOutput(this.#state.declaration, output);
    return outputDigest(this.#state.finish(), output);
  }

  destroy(): void {
    this.#state.destroy();
  }

  [DISPOSE](): void {
    this.#state.destroy();
  }

  static stateOf(hasher: Hasher): HashState {
    return hasher.#state;
  }
}

/** For subclasses, which cannot read a private field. It is then removed, so that users cannot call it. */
export const { stateOf } = Hasher;
Reflect.deleteProperty(Hasher, 'stateOf');

class UniversalHasher extends Hasher {
  clone(): Hasher {
    return createHasher(stateOf(this).clone());
  }
}

/** It has no `clone`: two tags under one pad would reveal the key. */
class OneTimeHasher extends Hasher {
  verify(tag: unknown, encoding: unknown = 'hex'): boolean {
    const state = stateOf(this);
    checkEncoding(state.declaration, encoding);
    try {
      return matchesTag(state.finish(), tag, encoding);
    } catch (error) {
      if (!(error instanceof IllFormedTextError)) throw error;
      state.destroy();
      return false;
    }
  }
}

export class VerifyingHasher extends OneTimeHasher {
  clone(): Hasher {
    return createHasher(stateOf(this).clone());
  }
}

function withNext(Base: typeof Hasher): typeof Hasher {
  return class PartsHasher extends Base {
    next(): this {
      stateOf(this).next();
      return this;
    }
  };
}

const FOR_BYTES = {
  universal: UniversalHasher,
  oneTime: OneTimeHasher,
  verifying: VerifyingHasher,
};
const FOR_PARTS = {
  universal: /* @__PURE__ */ withNext(UniversalHasher),
  oneTime: /* @__PURE__ */ withNext(OneTimeHasher),
  verifying: /* @__PURE__ */ withNext(VerifyingHasher),
};

export function createHasher(state: HashState): Hasher {
  const { kind, nonceLength, parts } = state.declaration;
  const classes = parts ? FOR_PARTS : FOR_BYTES;
  if (kind === 'universal') return new classes.universal(state);
  const isOneTime = kind === 'one-time-mac' || nonceLength !== undefined;
  return isOneTime ? new classes.oneTime(state) : new classes.verifying(state);
}
