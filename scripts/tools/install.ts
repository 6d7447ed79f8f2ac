// Finds a tool of table.ts, or installs it into .tools. That needs no root.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import * as shell from '../shell.js';
import { fromConda } from './conda.js';
import { fromDebian } from './debian.js';
import { TOOLS, type Tool, type ToolName } from './table.js';

const { HOST, inTools, probe, readText, run, Unavailable } = shell;

const runs = (program: string): boolean => probe(program, ['--version']) !== undefined;
const results = new Map<string, Promise<string>>();

/** Callers overlap, and several tools share a folder, so each search and install runs only once. */
function once(key: string, action: () => Promise<string>): Promise<string> {
  results.set(key, results.get(key) ?? action());
  return results.get(key) as Promise<string>;
}

/** The tool's path. Throws Unavailable if this system cannot have it. */
export const tool = (name: ToolName): Promise<string> => once(name, () => find(name, TOOLS[name]));

async function find(name: string, entry: Tool): Promise<string> {
  const { own = [], accepts = runs, only = '', folder = name.replace(' ', '-') } = entry;
  const installed = own.flatMap((command) => onPath(command) ?? []).find(accepts);
  if (installed) return installed;
  if (!HOST.startsWith(only)) throw new Unavailable(`${name} can be installed only on ${only}`);

  const place = await once(inTools(folder), () => install(entry, inTools(folder)));
  const path = join(place, entry.launch ? 'launch' : entry.path);
  if (!path.includes('/*/')) return path;
  const [scope, rest] = path.split('/*/');
  const builds = shell.namesIn(scope).map((each) => join(scope, each, rest));
  const build = builds.find(runs);
  if (build) return build;
  throw new (HOST === 'linux-x64' ? Error : Unavailable)(`npm has no ${name} that runs on ${HOST}`);
}

function onPath(command: string | undefined): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return command && folders.map((folder) => resolve(folder, command)).find(fs.existsSync);
}

/** An environment with the folders of these programs first on its PATH. */
export function withPrograms(...programs: string[]): NodeJS.ProcessEnv {
  const folders = programs.filter((path) => onPath(basename(path)) !== path).map(dirname);
  return { ...process.env, PATH: [...folders, process.env.PATH].join(delimiter) };
}

/** Cargo links its build scripts with the C compiler. */
export async function cargoEnvironment(...others: string[]): Promise<NodeJS.ProcessEnv> {
  const env = withPrograms(...others, await tool('rust'), await tool('compiler'));
  return onPath('cargo') ? env : { ...env, CARGO_HOME: inTools('cargo') };
}

/** Returns the tool's folder. */
async function install(entry: Tool, link: string): Promise<string> {
  const folder = fs.existsSync(link) ? fs.realpathSync(link) : link;
  const { pins, fill } = await installerOf(entry, folder);
  // It is written last, so an interrupted install is done again. So is one that has been moved.
  const [receipt, expected] = [join(folder, 'receipt'), `${folder}\n${pins}`];
  if (readText(receipt) === expected) return folder;
  shell.announce(`Installing .tools/${basename(link)}`);
  shell.remove(folder);
  await fill();
  shell.writeText(receipt, expected);
  return folder;
}

export interface Installer {
  /** A text that changes with the versions that are asked for. */
  readonly pins: string;
  /** Creates the tool's folder. */
  fill(): unknown;
}

async function installerOf(entry: Tool, folder: string): Promise<Installer> {
  if ('conda' in entry) return fromConda(entry, folder, () => tool('micromamba'));
  if ('debian' in entry) return fromDebian(entry, folder);
  if ('npm' in entry) return fromNpm(entry.npm, folder);
  if ('wheel' in entry) return fromPip(entry.wheel, folder);
  if ('url' in entry) return fromUrl(entry.url, entry.sha256, join(folder, entry.path));

  // Unoptimized, it compiles in a fraction of the time.
  const args = ['--locked', '--debug', '--bin', basename(entry.path), '--root', folder];
  const env = { ...(await cargoEnvironment()), CARGO_PROFILE_DEV_DEBUG: 'false' };
  return {
    pins: entry.crate,
    fill: () => run('cargo', ['install', entry.crate, ...args], { env }),
  };
}

const fromNpm = (locks: string, folder: string): Installer => ({
  pins: readText(`${locks}/package-lock.json`),
  fill() {
    fs.cpSync(shell.inRoot(locks), folder, { recursive: true });
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund'];
    return shell.runAsync('npm', ['ci', '--prefix', folder, ...flags]);
  },
});

const fromPip = (platform: string, folder: string): Installer => ({
  pins: readText('locks/node-wheels.txt'),
  fill() {
    if (!probe('python3', ['-m', 'pip', '--version'])) throw new Unavailable('pip is missing');
    run('python3', [
      ...['-m', 'pip', 'install', '--target', folder, '--no-deps', '--only-binary=:all:'],
      ...[`--platform=${platform}`, '--require-hashes', '--requirement', 'locks/node-wheels.txt'],
    ]);
  },
});

const fromUrl = (url: string, sha256: string | undefined, path: string): Installer => ({
  pins: url,
  async fill() {
    const response = sha256 ? await fetch(url).catch(() => undefined) : undefined;
    if (!response?.ok) throw new Error(`Could not install ${basename(path)}: put it on the PATH`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    const sum = createHash('sha256').update(bytes).digest('hex');
    if (sum !== sha256) throw new Error(`${url} has the wrong SHA-256, ${sum}`);
    fs.writeFileSync(shell.outputPath(path), bytes, { mode: 0o755 });
  },
});
