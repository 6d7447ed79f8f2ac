// Compiles child.ts to one file of JavaScript, which every runtime starts quickly.
import { join } from 'node:path';
import { buildSync } from 'esbuild';

/**
 * Returns the file's path. `folder` must be inside the project: packages are not bundled, so that
 * each runtime resolves brwhash and the peers as it does for an application.
 */
export function compileChild(folder: string): string {
  const outfile = join(folder, 'child.mjs');
  const entryPoints = [join(import.meta.dirname, 'child.ts')];
  buildSync({ entryPoints, outfile, bundle: true, packages: 'external', format: 'esm' });
  return outfile;
}
