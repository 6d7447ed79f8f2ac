let decoder: TextDecoder | undefined;

/** Undefined unless the bytes are UTF-8. */
export function decodeText(bytes: Uint8Array): string | undefined {
  decoder ??= new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}
