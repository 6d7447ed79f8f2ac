// The tools and programs that the runner has installed or built for this run.
import { createRequire } from 'node:module';
import { join } from 'node:path';

const entries = JSON.parse(process.env.TEST_PROVIDED ?? '{}');

/** Its path. Skips the test if this system cannot have it, and fails if it should be there. */
export function provided(name, skip) {
  const { path, unavailable } = entries[name] ?? {};
  if (unavailable) skip?.(unavailable);
  if (path) return path;
  const reason =
    unavailable ?? 'it failed to build, or the part that runs this test does not list it';
  throw new Error(`The runner did not provide ${name}: ${reason}`);
}

/** All that the part lists, whether or not this run has it. */
export const providedNames = Object.keys(entries);

/** Loads a package of locks/npm. */
export const requireTool = (name) => createRequire(join(provided('npm tools'), 'user.js'))(name);
