/** Engines limit the number of arguments in a call. */
const PIECE = 4096;

/** A string with one character for each byte, as `btoa` and `escape` take it. */
export function toBinaryString(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += PIECE) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + PIECE));
  }
  return binary;
}
