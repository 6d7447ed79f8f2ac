// The platform's own functions. They are `#text` for edge runtimes, and ./polyfilled.ts builds on them. Each
// object is created at its first use.

let encoder: TextEncoder | undefined;
let decoder: TextDecoder | undefined;

/** Up to this many UTF-16 code units, a loop is faster than a call of `encodeInto`. */
export const SHORT_TEXT: number = 20;

/** Writes the text's UTF-8, and returns the count of bytes. A lone surrogate becomes U+FFFD. */
export function encodeInto(text: string, target: Uint8Array): number {
  encoder ??= new TextEncoder();
  return encoder.encodeInto(text, target).written;
}

/** Throws unless the bytes are UTF-8. A byte order mark is kept. */
export function decodeUtf8(bytes: Uint8Array): string {
  decoder ??= new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  return decoder.decode(bytes);
}

/** Whether the text has no lone surrogate. */
export const isWellFormed = (text: string): boolean => text.isWellFormed();
