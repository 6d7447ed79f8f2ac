// Every error that the package throws has a `code`. docs/api.md lists them. A message names the
// argument, what was expected and what came, and never shows the argument's contents.

type ErrorCode =
  | 'ERR_BRWHASH_KEY'
  | 'ERR_BRWHASH_ARGUMENT'
  | 'ERR_BRWHASH_DESTROYED'
  | 'ERR_BRWHASH_SOURCE'
  | 'ERR_BRWHASH_NO_BACKEND';

/** @internal */
export function withCode<E extends Error>(code: ErrorCode, error: E): E {
  return Object.assign(error, { code });
}

/**
 * True for the names `key`, `secret`, `secrets[1]` and the like.
 * @internal
 */
export const isKeyArgument = (argument: string): boolean => /^(key|secret)s?\b/.test(argument);

/** @internal */
export const codeOfArgument = (argument: string): ErrorCode =>
  isKeyArgument(argument) ? 'ERR_BRWHASH_KEY' : 'ERR_BRWHASH_ARGUMENT';

/**
 * The error "caller: argument problem". The argument's name decides its code.
 * @internal
 */
export function argumentError(
  Type: TypeErrorConstructor | RangeErrorConstructor,
  caller: string,
  argument: string,
  problem: string,
  options?: ErrorOptions,
): Error {
  return withCode(codeOfArgument(argument), new Type(`${caller}: ${argument} ${problem}`, options));
}

/** @internal */
export function destroyedError(caller: string, problem: string): Error {
  return withCode('ERR_BRWHASH_DESTROYED', new Error(`${caller}: ${problem}`));
}

/** @internal */
export function noBackendError(caller: string, problem: string, options?: ErrorOptions): Error {
  return withCode('ERR_BRWHASH_NO_BACKEND', new Error(`${caller}: ${problem}`, options));
}

const BRAND = /* @__PURE__ */ Symbol.for('brwhash.VerificationError');

/** The data is not authentic. The error never says whether the key, the data or the tag was wrong. */
export class VerificationError extends Error {
  /** The name of the class. */
  override readonly name: 'VerificationError' = 'VerificationError';
  /** Stays the same in every release, unlike the message. */
  readonly code: 'ERR_BRWHASH_NOT_AUTHENTIC' = 'ERR_BRWHASH_NOT_AUTHENTIC';
  /** Present if a JWT is authentic, but this claim of it fails. */
  declare readonly claim?: 'exp' | 'nbf' | 'iss' | 'aud';

  /** @internal */
  get [BRAND](): true {
    return true;
  }

  /**
   * A program may hold several copies of this class: by `import`, by `require` and from `brwhash/js`.
   * @internal
   */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: it may be a subclass
    const { prototype } = this;
    if (prototype === VerificationError.prototype) return BRAND in Object(value);
    return Object.prototype.isPrototypeOf.call(prototype, value as object);
  }
}
