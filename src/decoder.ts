// How tokens and JWTs reach the back end's way from UTF-8 to a string, which may beat the runtime's.

/** A hidden property of what `backend()` returns, which holds its `Decoder`. */
export const DECODER = /* @__PURE__ */ Symbol.for('brwhash.decoder');

/** Returns undefined unless the bytes are UTF-8. */
export type Decoder = (bytes: Uint8Array) => string | undefined;
