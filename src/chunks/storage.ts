// One interface for reading a stream from a Blob, a file or the caller's own reader.
import { readSpan, wrongType } from '../arguments.js';
import { viewOf } from '../encoding/bytes.js';
import { withCode } from '../errors.js';
import { sourceErrors } from '../io/errors.js';
import { rangesOf } from '../io/ranges.js';
import { checkWithin, infoFor } from './arguments.js';
import type { RangeReader } from './types.js';

export interface StreamStorage {
  readonly size: number;
  /** Resolves to exactly these bytes. */
  read(start: number, end: number): Promise<Uint8Array>;
}

async function readerOf(caller: string, value: unknown): Promise<RangeReader> {
  const file: Partial<RangeReader> = Object(value);
  if ('size' in file && typeof file.read === 'function') return file as RangeReader;
  const ranges = await rangesOf(file, sourceErrors(caller, 'file'));
  if (ranges) return ranges;
  const hint = typeof value === 'string' ? ' (pathToFileURL turns a path into a URL)' : '';
  throw wrongType(caller, 'file', 'a Blob, a file: URL or { size, read }', value, hint);
}

export async function openStorage(caller: string, file: unknown): Promise<StreamStorage> {
  const reader = await readerOf(caller, file);
  const { size } = reader;
  checkWithin(caller, 'file.size', size);
  return {
    size,
    async read(start, end) {
      const result = await reader.read(start, end);
      const span = readSpan(infoFor(caller), 'the result of file.read', 'bytes', result);
      // The caller's own reader may reuse its array.
      if (span.length === end - start)
        return reader === file ? new Uint8Array(viewOf(span)) : viewOf(span);
      const hint = span.length > end - start ? ' (end is exclusive; was the range ignored?)' : '';
      const problem = `must give ${end - start} bytes, got ${span.length}${hint}`;
      const message = `${caller}: reading from ${start} to ${end} ${problem}`;
      throw withCode('ERR_BRWHASH_SOURCE', new Error(message));
    },
  };
}
