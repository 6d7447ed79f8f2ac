// Finds a tool of table.ts, or installs it into .tools. That needs no root, and changes nothing else.
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { announce, HOST, probe, readText, run, toolsDirectory, Unavailable } from '../shell.js';
import { CONDA_PLATFORM, TOOLS, type Tool, type ToolName } from './table.js';

/** The tool's path. Throws Unavailable if this system cannot have it. */
export async function tool(name: ToolName): Promise<string> {
  const entry: Tool = TOOLS[name];
  const { own = [], accepts = (program) => probe(program, ['--version']), only = '' } = entry;
  const installed = own.flatMap(onPath).find(accepts);
  if (installed) return installed;
  if (!HOST.startsWith(only)) throw new Unavailable(`${name} can be installed only on ${only}`);

  const folder = await install(name, entry, join(toolsDirectory, entry.folder ?? name));
  if (!entry.path.includes('*')) return join(folder, entry.path);

  const [scope, rest] = join(folder, entry.path).split('/*/');
  const builds = (existsSync(scope) ? readdirSync(scope) : []).map((each) =>
    join(scope, each, rest),
  );
  const build = builds.find((program) => probe(program, ['--version']));
  if (build) return build;
  throw new (HOST === 'linux-x64' ? Error : Unavailable)(`npm has no ${name} that runs on ${HOST}`);
}

const onPath = (command: string | undefined): string[] =>
  command
    ? (process.env.PATH ?? '')
        .split(delimiter)
        .map((folder) => resolve(folder, command))
        .filter(existsSync)
        .slice(0, 1)
    : [];

/** An environment with the folders of these programs first on its PATH. */
export function withPrograms(...programs: string[]): NodeJS.ProcessEnv {
  const folders = programs.filter((path) => onPath(basename(path))[0] !== path).map(dirname);
  return { ...process.env, PATH: [...folders, process.env.PATH].join(delimiter) };
}

async function install(name: string, entry: Tool, folder: string): Promise<string> {
  const announceIt = (): void => announce(`Installing ${name} into .tools/${basename(folder)}`);
  if ('conda' in entry) return fromConda(entry.conda, entry.platform, folder, announceIt);
  if ('npm' in entry) return fromNpm(folder, announceIt);
  if (existsSync(folder)) return folder;

  // The folder gets its name last, so that an interrupted run is not taken for a finished one.
  const draft = `${folder}.partial`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  announceIt();
  if ('debian' in entry) {
    fromDebian(entry.debian, entry.release, draft);
  } else if ('wheel' in entry) {
    if (!probe('python3', ['-m', 'pip', '--version'])) throw new Unavailable('pip is missing');
    const list = join(draft, 'requirements.txt');
    writeFileSync(list, `${entry.wheel} --hash=sha256:${entry.sha256}\n`);
    run('python3', [
      ...['-m', 'pip', 'install', '--target', draft, '--no-deps', '--only-binary=:all:'],
      ...[`--platform=${entry.platform}`, '--require-hashes', '--requirement', list],
    ]);
  } else if ('crate' in entry) {
    // Unoptimised, it compiles in a fraction of the time.
    const options = ['--locked', '--debug', '--bin', basename(entry.path), '--root', draft];
    run('cargo', ['install', entry.crate, ...options], {
      env: { ...(await cargoEnvironment()), CARGO_PROFILE_DEV_DEBUG: 'false' },
    });
  } else {
    const advice = `Put ${name} on the PATH and try again`;
    if (!entry.sha256) throw new Error(`${name} has no checksum for ${HOST}. ${advice}`);
    const response = await fetch(entry.url).catch(() => undefined);
    if (!response?.ok) throw new Error(`${entry.url} could not be downloaded. ${advice}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    const sum = createHash('sha256').update(bytes).digest('hex');
    if (sum !== entry.sha256) throw new Error(`${entry.url} has the wrong SHA-256, ${sum}`);
    writeFileSync(join(draft, entry.path), bytes, { mode: 0o755 });
  }
  renameSync(draft, folder);
  return folder;
}

/** Cargo links its build scripts with the C compiler. */
export async function cargoEnvironment(...others: string[]): Promise<NodeJS.ProcessEnv> {
  const env = withPrograms(...others, await tool('rust'), await tool('compiler'));
  return onPath('cargo').length > 0 ? env : { ...env, CARGO_HOME: join(toolsDirectory, 'cargo') };
}

function fromNpm(folder: string, announceIt: () => void): string {
  const source = join(import.meta.dirname, 'npm');
  const lock = readFileSync(join(source, 'package-lock.json'), 'utf8');
  if (readText(join(folder, 'receipt')) === lock) return folder;
  announceIt();
  cpSync(source, folder, { recursive: true });
  run('npm', ['ci', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund']);
  writeFileSync(join(folder, 'receipt'), lock);
  return folder;
}

/** By platform and requested packages, the SHA-256 of each NAME-VERSION-BUILD. */
type CondaLock = Record<string, Record<string, string> | undefined>;
type Planned = Record<'name' | 'version' | 'build' | 'url' | 'sha256', string>;

async function fromConda(
  wanted: readonly string[],
  platform: string | undefined = CONDA_PLATFORM,
  folder: string,
  announceIt: () => void,
): Promise<string> {
  if (platform === undefined) throw new Unavailable(`conda-forge has no builds for ${HOST}`);
  const lockFile = join(import.meta.dirname, 'conda-lock.json');
  const lock: CondaLock = JSON.parse(readFileSync(lockFile, 'utf8'));
  const key = [platform, ...wanted].join(' ');
  const locked = lock[key];

  // An environment has its own path built in, so one that was moved is installed again.
  const prefix = existsSync(folder) ? realpathSync(folder) : folder;
  const receipt = [prefix, ...wanted].join('\n');
  const has = (id: string): boolean => existsSync(join(prefix, `conda-meta/${id}.json`));
  if (readText(join(prefix, 'receipt')) === receipt && locked && Object.keys(locked).every(has)) {
    return prefix;
  }

  const micromamba = await tool('micromamba');
  announceIt();
  rmSync(prefix, { recursive: true, force: true });
  const create = (...args: string[]): string =>
    run(micromamba, ['create', '--yes', '--prefix', prefix, '--platform', platform, ...args], {
      env: { ...process.env, MAMBA_ROOT_PREFIX: join(toolsDirectory, 'conda') },
    });

  // The channel is asked where the packages are, since the lock names no server.
  const specs = locked
    ? Object.keys(locked).map((id) => id.replace(/-([^-]+)-([^-]+)$/, '==$1=$2'))
    : wanted;
  const printed = create(
    '--dry-run',
    '--json',
    '--override-channels',
    '--channel',
    'conda-forge',
    ...specs,
  );
  const plan: Planned[] = JSON.parse(printed.slice(0, printed.lastIndexOf('\n}') + 2)).actions.LINK;
  const idOf = ({ name, version, build }: Planned): string => `${name}-${version}-${build}`;
  if (locked) {
    const strays = plan.filter((each) => locked[idOf(each)] !== each.sha256).map(idOf);
    if (strays.length > 0) throw new Error(`conda-lock.json has no such SHA-256 for ${strays}`);
  } else {
    lock[key] = Object.fromEntries(plan.map((each) => [idOf(each), each.sha256]).sort());
    writeFileSync(lockFile, `${JSON.stringify(lock, null, 2)}\n`);
    announce(`Added ${key} to scripts/tools/conda-lock.json: commit it`);
  }

  const list = `${prefix}.txt`;
  mkdirSync(dirname(list), { recursive: true });
  writeFileSync(
    list,
    ['@EXPLICIT', ...plan.map(({ url, sha256 }) => `${url}#${sha256}`)].join('\n'),
  );
  create('--file', list);
  rmSync(list);
  writeFileSync(join(prefix, 'receipt'), receipt);
  return prefix;
}

/** Unpacks packages, and those of their dependencies that the system lacks, as a root file system. */
function fromDebian(wanted: string, release: string | undefined, folder: string): void {
  const system = readText('/etc/os-release') ?? '';
  if (!/^ID=debian$/m.test(system)) {
    throw new Unavailable(`${wanted} is not on the PATH, and can be unpacked only on Debian`);
  }
  const apt = join(folder, 'apt');
  for (const name of ['lists', 'archives'])
    mkdirSync(join(apt, name, 'partial'), { recursive: true });
  // A name such as musl:arm64 asks for another architecture's build.
  const architectures = [
    run('dpkg', ['--print-architecture']).trim(),
    ...wanted.split(':').slice(1),
  ];
  const settings = [
    // The system's hooks maintain the system's own cache.
    '#clear APT::Update::Post-Invoke',
    '#clear APT::Update::Post-Invoke-Success',
    `Dir::State::Lists "${apt}/lists"`,
    `Dir::Cache "${apt}"`,
    'Debug::NoLocking "true"',
    `APT::Architectures { ${architectures.map((name) => `"${name}";`).join(' ')} }`,
  ];
  if (release !== undefined) {
    const own = `/debian/dists/${/^VERSION_CODENAME=(.*)$/m.exec(system)?.[1]}/`;
    const uris = run('apt-get', ['update', '--print-uris']).split("'");
    const mirror = uris.find((uri) => uri.includes(own))?.split('/dists/')[0];
    if (mirror === undefined) throw new Error("apt's sources name no mirror of Debian");
    writeFileSync(join(apt, 'sources.list'), `deb ${mirror} ${release} main\n`);
    settings.push(`Dir::Etc::SourceList "${apt}/sources.list"`, 'Dir::Etc::SourceParts "-"');
  }
  writeFileSync(join(apt, 'apt.conf'), settings.map((line) => `${line};\n`).join(''));

  const aptGet = (...args: string[]) => run('apt-get', ['-c', join(apt, 'apt.conf'), ...args]);
  aptGet('update');
  // Without --reinstall, a package that the system has would be missing from the folder.
  aptGet(
    'install',
    '--yes',
    '--download-only',
    '--reinstall',
    '--no-install-recommends',
    ...wanted.split(' '),
  );
  for (const file of readdirSync(join(apt, 'archives')).filter((name) => name.endsWith('.deb'))) {
    run('dpkg-deb', ['--extract', join(apt, 'archives', file), folder]);
  }
  rmSync(apt, { recursive: true });
}
