// Loads the package with a dynamic import, so that a failure to load is a one-line message.
import { foldName } from './list-format.js';
import { usageError } from './output.js';

type Package = typeof import('brwhash');
type Listed = Package['algorithms'][keyof Package['algorithms']];
export type AnyAlgorithm = Exclude<
  Extract<Listed, { kind: 'mac' | 'prf' | 'hash' }>,
  Package['macFields']
>;

export async function loadPackage(): Promise<Package> {
  try {
    const loaded = await import('brwhash');
    loaded.backend(); // It throws if none can run.
    return loaded;
  } catch (error) {
    throw usageError((error as Error).message.replace(/^brwhash: /, ''));
  }
}

export function loadBackends(): Promise<typeof import('brwhash/backends')> {
  return loadPackage().then(() => import('brwhash/backends'));
}

export function loadTransformers(): Promise<typeof import('./transformers.js')> {
  return loadPackage().then(() => import('./transformers.js'));
}

/** The command prints its results and reuses its key. For other kinds, that would reveal the key. */
function isSupported(algorithm: Listed): algorithm is AnyAlgorithm {
  return ['mac', 'prf', 'hash'].includes(algorithm.kind) && algorithm.name !== 'macFields';
}

export async function supportedAlgorithms(): Promise<AnyAlgorithm[]> {
  return Object.values((await loadPackage()).algorithms).filter(isSupported);
}

export async function findAlgorithm(name = 'mac'): Promise<AnyAlgorithm> {
  const all = Object.values((await loadPackage()).algorithms);
  const found = all.find((each) => foldName(each.name) === foldName(name));
  if (found && isSupported(found)) return found;
  const names = all
    .filter(isSupported)
    .map((each) => each.name)
    .join(' ');
  const cause =
    found?.kind === 'mac' ? 'takes fields, not a file' : 'would print output that reveals the key';
  const problem = found ? `${cause}. Use one` : 'is none';
  throw usageError(`-a ${name} ${problem} of: ${names}`);
}
