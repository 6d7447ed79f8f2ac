// Tells whether a name leads to a file that the command itself reads or writes.
import { type BigIntStats, fstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { toBytes } from './output.js';

/** A name, or a descriptor. */
type File = string | number;

/** Uses bigints, because two inode numbers may round to the same double. */
function regularFile(file: File): BigIntStats | undefined {
  try {
    const stats =
      typeof file === 'number'
        ? fstatSync(file, { bigint: true })
        : statSync(toBytes(file), { bigint: true });
    return stats.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

export function isSameFile(one: File, other: File): boolean {
  const [a, b] = [regularFile(one), regularFile(other)];
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
}

function resolveFolder(name: string): string | undefined {
  try {
    return `${realpathSync.native(toBytes(dirname(name)), 'latin1')}/${basename(name)}`;
  } catch {
    return undefined;
  }
}

/** Whether two names are the same entry of the same folder. A link and its target are not. */
export function isSameName(name: string, other: string): boolean {
  const path = isSameFile(name, other) ? resolveFolder(name) : undefined;
  return path !== undefined && path === resolveFolder(other);
}
