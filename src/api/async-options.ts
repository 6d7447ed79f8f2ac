import { checkEncoding, checkOptions, checkOutput } from '../arguments.js';
import { typeName } from '../encoding/bytes.js';
import type { AsyncOptions, Facts, VerifyAsyncOptions } from '../types.js';

type Options = AsyncOptions & VerifyAsyncOptions;

/** A checked copy of the options. `own` is the one that `async` and `verifyAsync` do not share. */
export function readOptions(
  facts: Facts,
  own: 'output' | 'encoding',
  options: unknown = {},
): Options {
  const refuse = (argument: string, expected: string, value: unknown): TypeError =>
    new TypeError(`${facts.name}: ${argument} must be ${expected}, got ${typeName(value)}`);

  checkOptions(facts.name, [own, 'signal', 'onProgress'], options);
  const { output, encoding, signal, onProgress } = options as Options;
  checkOutput(facts, output);
  if (encoding !== undefined) checkEncoding(facts, encoding);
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
