// The tools and programs that the runner has installed or built for the tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Its path. Skips the test if this system cannot have it, and fails if it should be there. */
export function provided(name, skip) {
  const file = join(import.meta.dirname, '../../.tools/provided.json');
  const { path, unavailable } = JSON.parse(readFileSync(file, 'utf8'))[name] ?? {};
  if (unavailable) skip?.(unavailable);
  if (!path) throw new Error(`${name} was not provided: ${unavailable ?? 'see the errors above'}`);
  return path;
}
