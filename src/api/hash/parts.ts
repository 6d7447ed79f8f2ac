// Messages that are arrays of parts, as those of `macFields` and vecHash2L are.
import { wrongType } from '../../arguments.js';
import type { HashDeclaration, PartsLimit } from '../../backends/contract.js';
import { argumentError } from '../../errors.js';
import { checkData } from '../../message.js';

/** Reading an array may run a getter, which may call the package. So a driver gets a copy. */
export function copyParts(
  { name, parts }: HashDeclaration,
  message: unknown,
  argument: string,
): unknown[] {
  const { noun, max } = parts as PartsLimit;
  if (!Array.isArray(message)) throw wrongType(name, argument, `an array of ${noun}`, message);
  const count = message.length;
  if (count > max) {
    const problem = `must be 0 to ${max} ${noun}, got ${count}`;
    throw argumentError(RangeError, name, `${argument}.length`, problem);
  }
  // Growing an array costs more than a short part's copy. It stops at a hole, which will be refused: a sparse
  // array may have billions more.
  const copy = new Array<unknown>(Math.min(count >>> 0, 16));
  for (let i = 0, part: unknown = ''; i < count && part !== undefined; i++)
    copy[i] = part = message[i];
  return copy;
}

/** After a driver has refused a copy, throws an error that names the part at fault, if one is. */
export function checkParts(declaration: HashDeclaration, parts: unknown, argument: string): void {
  for (const [i, part] of (parts as unknown[]).entries()) {
    checkData(declaration, part, `${argument}[${i}]`);
  }
}
