// Tells whether a name leads to a file that the command itself reads or writes.
import { type BigIntStats, fstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { toBytes } from './output.js';

/** A name, or a descriptor. */
type File = string | number;

/** As doubles, the numbers of two inodes may be equal. */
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

function placeOf(name: string): string | undefined {
  try {
    return `${realpathSync.native(toBytes(dirname(name)), 'latin1')}/${basename(name)}`;
  } catch {
    return undefined;
  }
}

/** Only one name counts as the list's. Else a hard link to it could be added, or stand for a file. */
export function namesList(name: string, list: File): boolean {
  if (!isSameFile(name, list)) return false;
  if (typeof list === 'number') return regularFile(list)?.nlink === 1n;
  const place = placeOf(name);
  return place !== undefined && place === placeOf(list);
}
