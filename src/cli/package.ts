// The command is a client of the package, and loads it late, so that a failure to load is one line.
import { foldName } from './list-format.js';
import { wrongUse } from './output.js';

type Package = typeof import('brwhash');
type Listed = Package['algorithms'][keyof Package['algorithms']];
export type AnyAlgorithm = Exclude<
  Extract<Listed, { kind: 'mac' | 'prf' | 'hash' }>,
  Package['macFields']
>;

function failToLoad(error: Error): never {
  throw wrongUse(error.message.replace(/^brwhash: /, ''));
}

export function loadPackage(): Promise<Package> {
  return import('brwhash').catch(failToLoad);
}

export function loadBackends(): Promise<typeof import('brwhash/backends')> {
  return import('brwhash/backends').catch(failToLoad);
}

export function loadChunks(): Promise<typeof import('brwhash/chunks')> {
  return import('brwhash/chunks').catch(failToLoad);
}

/** The command prints its results and reuses its key. With any other kind, that reveals the key. */
function isOffered(algorithm: Listed): algorithm is AnyAlgorithm {
  return ['mac', 'prf', 'hash'].includes(algorithm.kind) && algorithm.name !== 'macFields';
}

export async function offeredAlgorithms(): Promise<AnyAlgorithm[]> {
  return Object.values((await loadPackage()).algorithms).filter(isOffered);
}

export async function findAlgorithm(name = 'mac'): Promise<AnyAlgorithm> {
  const all = Object.values((await loadPackage()).algorithms);
  const found = all.find((each) => foldName(each.name) === foldName(name));
  if (found && isOffered(found)) return found;
  const names = all
    .filter(isOffered)
    .map((each) => each.name)
    .join(' ');
  const cause =
    found?.kind === 'mac' ? 'takes fields, not a file' : 'would print output that reveals the key';
  const problem = found ? `${cause}. Use one` : 'is none';
  throw wrongUse(`-a ${name} ${problem} of: ${names}`);
}
