// npm run build, which npm also runs before it packs or installs from a git URL.
import { buildPackage } from './build/package.js';
import { placeCrossAddons } from './build/prebuilds.js';

placeCrossAddons();
await buildPackage();
