import { pathToFileURL } from 'node:url';
import { CRATES_MODULE } from '../../../scripts/build/crates.js';
import { runHeat } from '../heat.js';
import { cratePeers, loadCrates } from '../libraries/crates.js';
import { NODE_ONLY } from '../libraries/node.js';
import { PORTABLE } from '../libraries/portable.js';

process.on('disconnect', () => process.exit());

const crates = await loadCrates(pathToFileURL(CRATES_MODULE).href);
const peers = [...NODE_ONLY, ...PORTABLE, ...cratePeers(crates)];
await runHeat(JSON.parse(process.argv[2]), peers, (report) => process.send?.(report));
