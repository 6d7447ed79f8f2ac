// Installs an environment from conda's explicit lock file, locks/conda/PLATFORM/NAME.txt.
import { basename } from 'node:path';
import { announce, HOST, inTools, readText, run, Unavailable, writeText } from '../shell.js';
import type { Installer } from './install.js';
import { CONDA_PLATFORM, type Conda } from './table.js';

/** A lock names the channel by this variable, so that it holds no server's address. */
const CHANNEL = '$CONDA_FORGE';

export async function fromConda(
  { conda: specs, platform = CONDA_PLATFORM }: Conda,
  prefix: string,
  findMicromamba: () => Promise<string>,
): Promise<Installer> {
  if (platform === undefined) throw new Unavailable(`conda-forge has no builds for ${HOST}`);
  const env = { ...process.env, MAMBA_ROOT_PREFIX: inTools('conda') };
  const micromamba = async (...args: string[]) => run(await findMicromamba(), args, { env });
  const json = async (...args: string[]) =>
    JSON.parse((await micromamba(...args, '--json')).match(/^\{.*^\}/ms)?.[0] ?? '');
  const create = (at: string) => ['create', '--yes', '--prefix', at, '--platform', platform];

  // The specs are solved only if they are new, or the lock has been deleted.
  const lock = `locks/conda/${platform}/${basename(prefix)}.txt`;
  const header = `# specs: ${specs}\n# platform: ${platform}\n@EXPLICIT\n`;
  if (!readText(lock).startsWith(header)) {
    const solve = ['--dry-run', '--override-channels', '--channel', 'conda-forge'];
    // In the prefix itself, the plan would leave out whatever is installed there.
    const plan = await json(...create(`${prefix}.unused`), ...solve, ...specs.split(' '));
    if (!plan.actions) throw new Error(`Could not solve ${specs}: ${plan.solver_problems}`);
    const packages: Record<'subdir' | 'fn' | 'sha256', string>[] = plan.actions.LINK;
    const lines = packages.map(
      ({ subdir, fn, sha256 }) => `${CHANNEL}/${subdir}/${fn}#${sha256}\n`,
    );
    writeText(lock, header + lines.join(''));
    announce(`Wrote ${lock}: commit it`);
  }

  async function fill(): Promise<void> {
    // conda expands such variables itself, but micromamba does not.
    const { channel_alias: server } = await json('config', 'list', '--all');
    const channel = process.env.CONDA_FORGE ?? `${server}/conda-forge`;
    writeText(`${prefix}.txt`, readText(lock).replaceAll(CHANNEL, channel));
    run(await findMicromamba(), [...create(prefix), '--file', `${prefix}.txt`], { env });
  }
  return { pins: readText(lock), fill };
}
