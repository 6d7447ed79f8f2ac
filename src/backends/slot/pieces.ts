// Messages that are too long for one call into the library.
import { viewOf } from '../../encoding/bytes.js';
import { endOfPiece } from '../../encoding/utf8.js';
import { readBytes } from '../../message.js';
import type { HashDeclaration } from '../contract.js';

/** Calls `take` for each piece, which has at most `bytes` bytes or, for a string, `units` code units. */
export function forEachPiece(
  declaration: HashDeclaration,
  data: unknown,
  bytes: number,
  units: number,
  take: (piece: Uint8Array | string) => void,
): void {
  if (typeof data === 'string') {
    for (let start = 0, end = 0; start < data.length; start = end) {
      end = endOfPiece(data, start, units);
      take(data.slice(start, end));
    }
    return;
  }
  const span = readBytes(declaration, data);
  for (let start = 0; start < span.length; start += bytes) {
    take(viewOf(span, start, Math.min(start + bytes, span.length)));
  }
}
