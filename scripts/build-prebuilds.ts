// npm run build:prebuilds [-- TARGET…]
import { statSync } from 'node:fs';
import { crossBuild } from './build/cross.js';
import { placeCrossAddons } from './build/prebuilds.js';
import { chosenSystems } from './build/systems.js';

const systems = chosenSystems('build:prebuilds');
for (const system of systems) await crossBuild(system);
placeCrossAddons();

for (const path of systems.map(({ name }) => `prebuilds/${name}.node`)) {
  console.log(`${path.padEnd(32)} ${Math.ceil(statSync(path).size / 1024)} KiB`);
}
