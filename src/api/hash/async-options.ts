import { checkEncoding, checkOptions, checkOutput, wrongType } from '../../arguments.js';
import type { AlgorithmInfo, AsyncOptions, VerifyAsyncOptions } from '../../types/index.js';

type Options = AsyncOptions & VerifyAsyncOptions;

/** A checked copy of the options. Only `async` takes `output`, and only `verifyAsync` takes `encoding`. */
export function readOptions(
  algorithm: AlgorithmInfo,
  own: 'output' | 'encoding',
  options: unknown = {},
): Options {
  checkOptions(algorithm.name, [own, 'signal', 'onProgress'], options);
  const { output, encoding, signal, onProgress } = options as Options;
  checkOutput(algorithm, output);
  if (encoding !== undefined) checkEncoding(algorithm, encoding);
  if (
    signal !== undefined &&
    (typeof signal?.aborted !== 'boolean' || typeof signal.addEventListener !== 'function')
  ) {
    throw wrongType(algorithm.name, 'signal', 'an AbortSignal', signal);
  }
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw wrongType(algorithm.name, 'onProgress', 'a function', onProgress);
  }
  return { output, encoding, signal, onProgress };
}
