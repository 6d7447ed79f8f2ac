import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../..');

/** The files at or under the given paths, which start from the project's root. */
export const filesUnder = (...paths) =>
  paths.flatMap((path) =>
    statSync(join(root, path)).isDirectory()
      ? filesUnder(...readdirSync(join(root, path)).map((name) => `${path}/${name}`))
      : [path],
  );
