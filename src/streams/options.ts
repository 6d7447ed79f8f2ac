import { checkOutput } from '../api/arguments.js';
import type { AsyncOptions, Facts } from '../types.js';
import { isArray, typeName } from '../views.js';
import { isMessage } from './source.js';

/** A checked copy of the options of `async`. */
export function readOptions(facts: Facts, options: unknown = {}): AsyncOptions {
  const refuse = (argument: string, expected: string, value: unknown): TypeError =>
    new TypeError(`${facts.name}: ${argument} must be ${expected}, got ${typeName(value)}`);

  if (typeof options !== 'object' || options === null || isMessage(options) || isArray(options)) {
    throw refuse('options', '{ output, signal, onProgress }', options);
  }
  const { output, signal, onProgress } = options as AsyncOptions;
  checkOutput(facts, output);
  if (
    signal !== undefined &&
    (typeof signal?.aborted !== 'boolean' || typeof signal.addEventListener !== 'function')
  ) {
    throw refuse('signal', 'an AbortSignal', signal);
  }
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw refuse('onProgress', 'a function', onProgress);
  }
  return { output, signal, onProgress };
}
