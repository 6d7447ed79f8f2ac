// npm run build:prebuilds [-- TARGET…]
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { crossBuild } from './build/cross.js';
import { placeCrossAddons } from './build/prebuilds.js';
import { chosenSystems } from './build/systems.js';
import { root } from './shell.js';

const systems = chosenSystems('build:prebuilds');
for (const system of systems) await crossBuild(system);
placeCrossAddons();

for (const { name } of systems) {
  const path = `prebuilds/${name}.node`;
  console.log(`${path.padEnd(32)} ${Math.ceil(statSync(join(root, path)).size / 1024)} KiB`);
}
