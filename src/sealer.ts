// What `brwhash/tokens` needs from a prepared cipher beyond its public members: `seal` and `open` without
// a new array, which would cost more than the encryption, and without an error for each wrong key.

/** A hidden method of a prepared cipher, which returns its `Sealer`. */
export const SEALER = /* @__PURE__ */ Symbol.for('brwhash.sealer');

/** Turns a cipher's result into text. It must not keep the bytes, which are then wiped. */
export type Reader = (result: Uint8Array) => string | undefined;

/** No argument is checked, and text must be well-formed. */
export interface Sealer {
  seal(text: string, aad: Uint8Array, read: Reader): string | undefined;
  /** Undefined if the bytes are not authentic. */
  open(sealed: Uint8Array, aad: Uint8Array, read: Reader): string | undefined;
}
