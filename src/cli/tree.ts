// Walks a folder. A root is a folder's name and a slash, so it starts the name of all that is in it.
import { type Dirent, readdirSync, statSync } from 'node:fs';
import type { Kind } from './list-format.js';
import { toBytes } from './output.js';

export type Found =
  | { readonly name: string; readonly kind: Exclude<Kind, 'root' | 'list'> }
  | { readonly name: string; readonly kind: 'unreadable'; readonly error: unknown };

type Node = Found | { readonly name: string; readonly kind: 'folder' };

/** With slashes between its parts, on Windows too. */
export const portable = (name: string): string =>
  process.platform === 'win32' ? name.replaceAll('\\', '/') : name;

/** Undefined for what is no folder. A link that the user names is followed. */
export function rootOf(name: string): string | undefined {
  try {
    if (!statSync(toBytes(name)).isDirectory()) return undefined;
  } catch {
    return undefined; // Reading it as a file gives the cause.
  }
  return `${portable(name)}/`.replace(/(?<!\/)\/+$/, '/');
}

/** Bun gives no types with names as bytes. Node needs those where a file system leaves it to look the types up. */
const WITH_TYPES = {
  withFileTypes: true,
  encoding: (process.versions.bun ? 'latin1' : 'buffer') as BufferEncoding,
} as const;

function foundIn(folder: string, entry: Dirent): Node {
  const name = folder + (entry.name as unknown as Buffer).toString('latin1');
  if (entry.isFile()) return { name, kind: 'file' };
  if (entry.isDirectory()) return { name: `${name}/`, kind: 'folder' };
  return { name, kind: entry.isSymbolicLink() ? 'link' : 'special' };
}

function contentsOf(folder: string): Node[] {
  try {
    return readdirSync(toBytes(folder), WITH_TYPES).map((entry) => foundIn(folder, entry));
  } catch (error) {
    return [{ name: folder, kind: 'unreadable', error }];
  }
}

/** All but folders, in the order of their names' bytes. It follows no link. */
export function* walk(root: string): Generator<Found> {
  const stack: Node[] = [{ name: root, kind: 'folder' }];
  for (let found = stack.pop(); found !== undefined; found = stack.pop()) {
    if (found.kind !== 'folder') yield found;
    else for (const each of contentsOf(found.name).sort(lastFirst)) stack.push(each);
  }
}

const lastFirst = (a: Node, b: Node): number => (a.name < b.name ? 1 : -1);
