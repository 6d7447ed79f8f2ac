// The errors for a source that cannot be read. Errors from the system or from the source itself are
// never wrapped.
import { argumentError, withCode } from '../errors.js';

/** Each method returns the error "caller: argument problem". */
export interface SourceErrors {
  /** The argument is not a kind of source that can be read here. */
  invalid(problem: string, Type?: TypeErrorConstructor | RangeErrorConstructor): Error;
  /** Other code has read, locked or detached the source. */
  used(problem: string): Error;
  /** The source changed while it was being read, or ended early. */
  changed(problem: string): Error;
}

export function sourceErrors(caller: string, argument: string): SourceErrors {
  const sourceError = (Type: ErrorConstructor, problem: string): Error =>
    withCode('ERR_BRWHASH_SOURCE', new Type(`${caller}: ${argument} ${problem}`));
  return {
    invalid: (problem, Type = TypeError) => argumentError(Type, caller, argument, problem),
    used: (problem) => sourceError(TypeError, problem),
    changed: (problem) => sourceError(Error, problem),
  };
}
