// macOS on arm64 loads only signed code. An ad-hoc signature is a hash of each page, and no more.
import { createHash } from 'node:crypto';

const EMBEDDED_SIGNATURE = 0xfade0cc0;
const CODE_DIRECTORY = 0xfade0c02;
const AD_HOC = 0x2;

/** Whether the signature at `start` is ad hoc, and matches all of the file before it. */
export function isSignedAdHoc(file: Buffer, start: number): boolean {
  if (file.readUInt32BE(start) !== EMBEDDED_SIGNATURE) return false;
  // The code directory is the first entry of the index.
  const directory = file.subarray(start + file.readUInt32BE(start + 16));
  const [magic, flags, hashesAt, signedLength] = [0, 12, 16, 32].map((at) =>
    directory.readUInt32BE(at),
  );
  if (magic !== CODE_DIRECTORY || !(flags & AD_HOC) || signedLength !== start) return false;

  const pageSize = 2 ** directory[39];
  for (let page = 0; page * pageSize < start; page++) {
    const bytes = file.subarray(page * pageSize, Math.min(start, (page + 1) * pageSize));
    const recorded = directory.subarray(hashesAt + 32 * page).subarray(0, 32);
    if (!createHash('sha256').update(bytes).digest().equals(recorded)) return false;
  }
  return true;
}
