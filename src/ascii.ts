// Short text without the platform's encoder, whose call costs as much as 20 characters do here.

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
