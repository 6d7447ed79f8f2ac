// Installs pinned programs from conda-forge into .tools.
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { announce, probe, run, toolsDirectory } from '../shell.js';

const MICROMAMBA_RELEASE =
  'https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0';

const CONDA_PLATFORMS: Readonly<Record<string, string | undefined>> = {
  'linux-x64': 'linux-64',
  'linux-arm64': 'linux-aarch64',
  'darwin-x64': 'osx-64',
  'darwin-arm64': 'osx-arm64',
};

async function packageManager(): Promise<string> {
  const own = join(toolsDirectory, 'micromamba');
  const found = ['micromamba', 'mamba', 'conda', own].find((name) => probe(name, ['--version']));
  if (found) return found;

  announce('Installing micromamba');
  try {
    const platform = CONDA_PLATFORMS[`${process.platform}-${process.arch}`];
    if (platform === undefined) throw new Error('this script knows no build for this system');
    const response = await fetch(`${MICROMAMBA_RELEASE}/micromamba-${platform}`);
    if (!response.ok) throw new Error(`HTTP status ${response.status}`);
    mkdirSync(toolsDirectory, { recursive: true });
    writeFileSync(`${own}.part`, new Uint8Array(await response.arrayBuffer()), { mode: 0o755 });
    renameSync(`${own}.part`, own);
    return own;
  } catch (error) {
    throw new Error(
      `micromamba could not be downloaded (${(error as Error).message}). ` +
        'Put micromamba, mamba or conda on the PATH and try again.',
    );
  }
}

/**
 * The folder of an environment that holds the given `name=version` packages. `platform` asks for
 * another system's builds, such as those for `win-64`.
 */
export async function condaEnvironment(
  name: string,
  packages: readonly string[],
  platform?: string,
): Promise<string> {
  const place = join(toolsDirectory, name);
  const prefix = existsSync(place) ? realpathSync(place) : place;
  // An environment has its own path built in, so one that was moved is installed again.
  const receipt = join(prefix, 'receipt');
  const contents = [prefix, ...packages].join('\n');
  if (existsSync(receipt) && readFileSync(receipt, 'utf8') === contents) return prefix;

  const manager = await packageManager();
  announce(`Installing ${packages.join(', ')} into .tools/${name}`);
  rmSync(prefix, { recursive: true, force: true });
  run(
    manager,
    [
      'create',
      '--yes',
      '--prefix',
      prefix,
      '--override-channels',
      '--channel',
      'conda-forge',
      ...packages,
    ],
    {
      env: {
        ...process.env,
        MAMBA_ROOT_PREFIX: join(toolsDirectory, 'conda'),
        ...(platform && { CONDA_SUBDIR: platform }),
      },
    },
  );
  writeFileSync(receipt, contents);
  return prefix;
}
