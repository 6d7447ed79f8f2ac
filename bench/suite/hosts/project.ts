// The packages that the project in the current folder has installed.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Packages } from '../packages.js';

function manifestOf(name: string, folder = process.cwd()): string | undefined {
  const path = join(folder, 'node_modules', name, 'package.json');
  if (existsSync(path)) return path;
  return folder === dirname(folder) ? undefined : manifestOf(name, dirname(folder));
}

/** `importHere` resolves a name as a file in the current folder would. */
export const projectPackages = (importHere: Packages['load']): Packages => ({
  load: (specifier) =>
    importHere(specifier).catch((error: Error) => {
      const [name] = specifier.match(/^(@[^/]+\/)?[^/]+/) as string[];
      // The runtime's own message holds a path, which does not belong in published results.
      const cause = error.message.replace(/(file:\/\/|(?<=\s|["'])([A-Z]:)?)[\\/]\S+/g, '…');
      throw new Error(
        `${name} ${manifestOf(name) ? `does not load, and may be too old: ${cause}` : 'is not installed'}`,
      );
    }),
  versionOf(name) {
    const path = manifestOf(name);
    return path ? JSON.parse(readFileSync(path, 'utf8')).version : null;
  },
});
