// The hashers that `create` gives. Each has only the members that are safe for its algorithm.
import { checkEncoding, checkOutput } from '../arguments.js';
import { matchesTag, outputDigest } from '../encoding/digest.js';
import { IllFormedTextError } from '../message.js';
import type { Named } from '../types/index.js';
import type { Progress } from './progress.js';

/** Node's `update` decodes text by a second argument. It ignores one beside bytes, and a non-string. */
function checkUtf8({ name }: Named, data: unknown, encoding: unknown): void {
  if (typeof data !== 'string' || typeof encoding !== 'string' || /^utf-?8$/i.test(encoding))
    return;
  throw new TypeError(
    `${name}: update's encoding must be 'utf8' or left out (decode other text first, as with fromHex or fromBase64)`,
  );
}

class Hasher {
  readonly #progress: Progress;

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  update(data: unknown, encoding?: unknown): this {
    if (encoding !== undefined) checkUtf8(this.#progress.declaration, data, encoding);
    this.#progress.update(data);
    return this;
  }

  digest(output?: unknown): Uint8Array | string {
    checkOutput(this.#progress.declaration, output);
    return outputDigest(this.#progress.finish(), output);
  }

  destroy(): void {
    this.#progress.destroy();
  }

  static progressOf(hasher: Hasher): Progress {
    return hasher.#progress;
  }
}

/** For subclasses, which cannot reach a private field. A static block would need Safari 16.4. */
export const { progressOf } = Hasher;
Reflect.deleteProperty(Hasher, 'progressOf');

class UniversalHasher extends Hasher {
  clone(): Hasher {
    return hasherOf(progressOf(this).clone());
  }
}

/** It has no `clone`: two tags under one pad would reveal the key. */
class OneTimeHasher extends Hasher {
  verify(tag: unknown, encoding: unknown = 'hex'): boolean {
    const progress = progressOf(this);
    checkEncoding(progress.declaration, encoding);
    try {
      return matchesTag(progress.finish(), tag, encoding);
    } catch (error) {
      if (!(error instanceof IllFormedTextError)) throw error;
      progress.destroy();
      return false;
    }
  }
}

export class VerifyingHasher extends OneTimeHasher {
  clone(): Hasher {
    return hasherOf(progressOf(this).clone());
  }
}

function withNext(Base: typeof Hasher): typeof Hasher {
  return class PartsHasher extends Base {
    next(): this {
      const progress = progressOf(this);
      if (progress.half !== '') {
        // If this part is the last that there can be, the half must go on waiting.
        const trial = { bytes: progress.state().bytes.slice() };
        try {
          progress.driver.next(trial);
        } finally {
          trial.bytes.fill(0);
        }
      }
      progress.next();
      return this;
    }
  };
}

export type Hashers = Readonly<Record<'universal' | 'oneTime' | 'verifying', typeof Hasher>>;

export const FOR_BYTES: Hashers = {
  universal: UniversalHasher,
  oneTime: OneTimeHasher,
  verifying: VerifyingHasher,
};
export const FOR_PARTS: Hashers = {
  universal: /* @__PURE__ */ withNext(UniversalHasher),
  oneTime: /* @__PURE__ */ withNext(OneTimeHasher),
  verifying: /* @__PURE__ */ withNext(VerifyingHasher),
};

export function hasherOf(progress: Progress): Hasher {
  const { kind, nonceLength, hashers: classes = FOR_BYTES } = progress.declaration;
  if (kind === 'universal') return new classes.universal(progress);
  const isOneTime = kind === 'one-time-mac' || nonceLength !== undefined;
  return isOneTime ? new classes.oneTime(progress) : new classes.verifying(progress);
}
