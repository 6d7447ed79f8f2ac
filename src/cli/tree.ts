// Walks a folder. A root is a folder's name plus a slash, so it is a prefix of every name inside.
import { type Dirent, readdirSync, statSync } from 'node:fs';
import type { Kind } from './list-format.js';
import { isAscii, toBytes } from './output.js';

export type Found =
  | { readonly name: string; readonly kind: Exclude<Kind, 'root' | 'list'> }
  | { readonly name: string; readonly kind: 'unreadable'; readonly error: unknown };

type Node = Found | { readonly name: string; readonly kind: 'folder' };

/** The name with forward slashes, on Windows too. */
export const portable = (name: string): string =>
  process.platform === 'win32' ? name.replaceAll('\\', '/') : name;

/** Returns undefined unless it is a folder. A link that the user names is followed. */
export function rootOf(name: string): string | undefined {
  try {
    if (!statSync(toBytes(name)).isDirectory()) return undefined;
  } catch {
    return undefined; // Reading it as a file will report the error.
  }
  return `${portable(name)}/`.replace(/(?<!\/)\/+$/, '/');
}

/**
 * Strings cost half as much as Buffers, and Bun returns no file types with Buffers. But on a file system
 * that reports no types, Node looks each one up by name, and would take a string for UTF-8.
 */
function entriesOf(folder: string): Dirent[] {
  const read = (encoding: string): Dirent[] =>
    readdirSync(toBytes(folder), { withFileTypes: true, encoding: encoding as BufferEncoding });
  if (process.versions.bun) return read('latin1');
  try {
    const entries = read('latin1');
    if (entries.every(({ name }) => isAscii(name))) return entries;
  } catch {
    // Node may refuse to join a string to the folder's Buffer. Any other error will come again.
  }
  return read('buffer');
}

function foundIn(folder: string, entry: Dirent): Node {
  const name = folder + (entry.name as unknown as Buffer).toString('latin1');
  if (entry.isFile()) return { name, kind: 'file' };
  if (entry.isDirectory()) return { name: `${name}/`, kind: 'folder' };
  return { name, kind: entry.isSymbolicLink() ? 'link' : 'special' };
}

function contentsOf(folder: string): Node[] {
  try {
    return entriesOf(folder).map((entry) => foundIn(folder, entry));
  } catch (error) {
    return [{ name: folder, kind: 'unreadable', error }];
  }
}

/** Yields everything but folders, sorted by the bytes of their names. Links are not followed. */
export function* walk(root: string): Generator<Found> {
  const stack: Node[] = [{ name: root, kind: 'folder' }];
  for (let found = stack.pop(); found !== undefined; found = stack.pop()) {
    if (found.kind !== 'folder') yield found;
    else for (const each of contentsOf(found.name).sort(descending)) stack.push(each);
  }
}

const descending = (a: Node, b: Node): number => (a.name < b.name ? 1 : -1);
