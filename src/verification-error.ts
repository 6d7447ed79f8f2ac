const MARK = /* @__PURE__ */ Symbol.for('brwhash.VerificationError');

/** Data is not authentic. It never says whether the key, the data or the tag was wrong. */
export class VerificationError extends Error {
  override readonly name: 'VerificationError' = 'VerificationError';

  /** @internal */
  get [MARK](): true {
    return true;
  }

  /**
   * A program may hold several copies of this class: by `import`, by `require` and from `brwhash/js`.
   * @internal
   */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: it may be a subclass
    const { prototype } = this;
    if (prototype === VerificationError.prototype) return MARK in Object(value);
    return Object.prototype.isPrototypeOf.call(prototype, value as object);
  }
}
