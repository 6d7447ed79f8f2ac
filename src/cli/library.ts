// The command is a client of the package, and loads it late, so that a failure to load is one line.
import { foldName } from './list-format.js';
import { wrongUse } from './output.js';

type Library = typeof import('brwhash');
export type AnyAlgorithm = Library['algorithms'][keyof Library['algorithms']];

export async function loadLibrary(): Promise<Library> {
  try {
    return await import('brwhash');
  } catch (error) {
    throw wrongUse((error as Error).message.replace(/^brwhash: /, ''));
  }
}

export async function findAlgorithm(name = 'mac'): Promise<AnyAlgorithm> {
  const all = Object.values((await loadLibrary()).algorithms);
  const found = all.find((each) => foldName(each.name) === foldName(name));
  if (found) return found;
  throw wrongUse(`-a ${name} is none of: ${all.map((each) => each.name).join(' ')}`);
}
