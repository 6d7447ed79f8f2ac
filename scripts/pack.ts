// Runs before and after `npm pack`, so that the packed package.json names nothing that only a clone has.
// npm has read the scripts by then, and still runs `postpack`. If packing fails in between, rename the
// backup by hand.
import { copyFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.js';

const manifest = join(root, 'package.json');
const backup = `${manifest}.backup`;

if (process.argv[2] === 'restore') {
  renameSync(backup, manifest);
} else {
  const { scripts, imports, devDependencies, ...kept } = JSON.parse(readFileSync(manifest, 'utf8'));
  copyFileSync(manifest, backup);
  writeFileSync(manifest, `${JSON.stringify(kept, null, 2)}\n`);
}
