// npm run test:prebuilds [-- TARGET…]
import { crossBuild } from './build/cross.js';
import { buildJavaScript } from './build/javascript.js';
import { placeCrossAddons } from './build/prebuilds.js';
import { chosenSystems, type System, usesMusl } from './build/systems.js';
import { type Need, provide } from './checks/needs.js';
import { finish, runTests } from './report.js';
import { HOST } from './shell.js';

/** What runs the system's programs on Linux x64. */
function needsOf(system: System): Need[] {
  const { os, arch } = system;
  if (os !== 'linux') return os === 'win' ? ['wine', 'node-windows'] : [];
  if (usesMusl(system)) return [`qemu-${arch}`, `musl-${arch}`, `node-musl-${arch}`];
  return arch === 'x64'
    ? ['qemu-x64', 'glibc-x64']
    : ['qemu-arm64', 'glibc-arm64', 'node-glibc-arm64', 'arm64'];
}

const systems = chosenSystems('test:prebuilds');
for (const system of systems) await crossBuild(system);
placeCrossAddons();
await buildJavaScript();
if (HOST === 'linux-x64') await provide(systems.flatMap(needsOf));

process.env.PREBUILT_TARGETS = systems.map(({ name }) => name).join();
await runTests(['prebuilds'], []);
finish();
