// npm run test:prebuilds [-- TARGET…]: builds, packs and installs the package, and then runs the
// vectors on each addon that this machine can run.
import {
  closeSync,
  copyFileSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crossBuild, linkProgram } from './build/cross.js';
import { chosenSystems, type System, usesMusl } from './build/systems.js';
import { conclude, skip, trial } from './report.js';
import { type Command, HOST, run } from './shell.js';
import { nodeOnMusl, nodeOnOldGlibc, oldGlibc, qemu, wine } from './tools/emulation.js';
import { tool } from './tools/install.js';
import { GLIBC } from './tools/table.js';

const TIMEOUT = 20 * 60_000;

interface Trial {
  readonly title: string;
  readonly node: () => Command | Promise<Command>;
  readonly glibc?: string;
  /** All that the addon must detect. */
  readonly features?: string | undefined;
}

/** `qemu64` has no SSSE3, and `cortex-a53` is ARMv8.0. `max` may have what this CPU lacks. */
const MODELS = { x64: ['qemu64', 'max'], arm64: ['cortex-a53', 'max'] } as const;

const ARM_FEATURES: Readonly<Record<string, string>> = {
  'cortex-a53': 'asimd,pmull,sha2',
  max: 'asimd,pmull,sha2,sha512',
};

/** `npm run test:all` reaches only this machine's kernels, so these take the others through more cases. */
const PROGRAMS = ['test/native/tables.cc', 'test/native/bounds.cc', 'test/native/sequences.cc'];

function linuxTrials(system: System): Trial[] {
  const { arch } = system;
  const direct: Trial = usesMusl(system)
    ? { title: 'musl', node: () => nodeOnMusl(arch) }
    : { title: `glibc ${GLIBC}`, node: () => nodeOnOldGlibc(arch), glibc: GLIBC };
  const emulated = MODELS[arch].map(
    (model): Trial => ({
      ...direct,
      title: `${direct.title} on QEMU's ${model}`,
      features: arch === 'arm64' ? ARM_FEATURES[model] : undefined,
      node: async () => [...(await qemu(arch, model)), ...(await direct.node())],
    }),
  );
  return arch === process.arch ? [direct, ...emulated] : emulated;
}

/** Under another name, as Electron, Bun and Deno have. */
async function renamedNode(): Promise<string> {
  const path = join(folder, 'host.exe');
  copyFileSync(await tool('node-windows'), path);
  return path;
}

function trialsOf(system: System): Trial[] {
  const own = system.name === HOST ? [{ title: 'this Node', node: () => [process.execPath] }] : [];
  if (HOST !== 'linux-x64' || system.os === 'mac') return own;
  if (system.os === 'linux') return [...own, ...linuxTrials(system)];
  return [
    {
      title: 'Wine',
      node: async () => [...(await wine(join(folder, 'wine'))), await tool('node-windows')],
    },
    {
      title: 'Wine, with node.exe renamed',
      node: async () => [...(await wine(join(folder, 'wine'))), await renamedNode()],
    },
  ];
}

function install(): void {
  run('npm', ['pack', '--pack-destination', folder]);
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  run('npm', ['install', '--ignore-scripts', '--offline', `./${tarball}`], { cwd: folder });
}

/** What the check printed. It goes through a file, because Node under Wine cannot use a pipe. */
function check([program, ...args]: Command, expectations: readonly string[]): string {
  const path = join(folder, 'log');
  const log = openSync(path, 'w');
  try {
    run(program, [...args, 'test/package/prebuilds/run-vectors.js', folder, ...expectations], {
      stdio: ['ignore', log, log],
      timeout: TIMEOUT,
    });
    // Wine's own remarks come first.
    return readFileSync(path, 'utf8')
      .replace(/^wine: .*/gm, '')
      .trim();
  } catch (error) {
    throw new Error(`${(error as Error).message}\n${readFileSync(path, 'utf8')}`);
  } finally {
    closeSync(log);
  }
}

async function runOnArm(system: System, source: string): Promise<string> {
  const [program, ...args] = [...(await qemu('arm64', 'max')), ...(await oldGlibc('arm64'))];
  const path = join(folder, 'program');
  await linkProgram(system, source, path);
  return run(program, [...args, path], { timeout: TIMEOUT }).trim();
}

const systems = chosenSystems('test:prebuilds');
for (const system of systems) await crossBuild(system);

const folder = mkdtempSync(join(tmpdir(), 'brwhash-'));
process.on('exit', () => rmSync(folder, { recursive: true, maxRetries: 5 }));
install();

for (const system of systems) {
  const trials = trialsOf(system);
  if (trials.length === 0) skip(`${system.name}: built only, as ${HOST} cannot run it`);
  for (const { title, node, glibc, features } of trials) {
    const expectations = [system.name, glibc ?? [], features ? `--features=${features}` : []];
    await trial(`${system.name}, ${title}`, async () => check(await node(), expectations.flat()));
  }
  if (HOST !== 'linux-x64' || system.name !== 'linux-arm64') continue;
  for (const source of PROGRAMS) {
    await trial(`${system.name}, ${source} on QEMU's max`, () => runOnArm(system, source));
  }
}

conclude();
