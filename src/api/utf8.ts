// Strings as UTF-8, in memory that the caller wipes.

/** Up to this many UTF-16 units, a loop is faster than a call to the platform's encoder. */
const SHORT = 20;

/** The most bytes that one UTF-16 unit takes. */
export const BYTES_PER_UNIT = 3;

let encoder: TextEncoder | undefined;

/** False if the text is not ASCII, which leaves one meaningless byte for each unit. */
export function writeAscii(text: string, target: Uint8Array, at: number): boolean {
  const { length } = text;
  let all = 0;
  for (let i = 0; i < length; i++) {
    const unit = text.charCodeAt(i);
    target[at + i] = unit;
    all |= unit;
  }
  return all < 0x80;
}

/** Returns the count of bytes. The target must have room for `BYTES_PER_UNIT` a unit. */
export function writeUtf8(text: string, target: Uint8Array, at: number): number {
  // This tells no more than the count of bytes does: only ASCII takes one byte a unit.
  if (text.length <= SHORT && writeAscii(text, target, at)) return text.length;
  encoder ??= new TextEncoder();
  return encoder.encodeInto(text, at === 0 ? target : target.subarray(at)).written;
}
