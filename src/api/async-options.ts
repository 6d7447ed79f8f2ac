import { checkEncoding, checkOptions, checkOutput } from '../arguments.js';
import { typeName } from '../encoding/bytes.js';
import type { AlgorithmInfo, AsyncOptions, VerifyAsyncOptions } from '../types/index.js';

type Options = AsyncOptions & VerifyAsyncOptions;

/** A checked copy of the options. `own` is the one that `async` and `verifyAsync` do not share. */
export function readOptions(
  algorithm: AlgorithmInfo,
  own: 'output' | 'encoding',
  options: unknown = {},
): Options {
  const refuse = (argument: string, expected: string, value: unknown): TypeError =>
    new TypeError(`${algorithm.name}: ${argument} must be ${expected}, got ${typeName(value)}`);

  checkOptions(algorithm.name, [own, 'signal', 'onProgress'], options);
  const { output, encoding, signal, onProgress } = options as Options;
  checkOutput(algorithm, output);
  if (encoding !== undefined) checkEncoding(algorithm, encoding);
  if (
    signal !== undefined &&
    (typeof signal?.aborted !== 'boolean' || typeof signal.addEventListener !== 'function')
  ) {
    throw refuse('signal', 'an AbortSignal', signal);
  }
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw refuse('onProgress', 'a function', onProgress);
  }
  return { output, encoding, signal, onProgress };
}
