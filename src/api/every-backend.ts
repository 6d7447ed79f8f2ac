/**
 * Names the hidden method of `algorithms` and of a cipher, through which `brwhash/backends` reaches the
 * back ends. The main entry can so be one file, which loads faster than two, and still export nothing
 * internal.
 */
export const EVERY_BACKEND = /* @__PURE__ */ Symbol.for('brwhash.everyBackend');
