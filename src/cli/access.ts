// Decides who may use a file that the command writes. Where access cannot be carried over, it gives less.
import { spawnSync } from 'node:child_process';
import { fchmodSync, fchownSync, fstatSync, statSync } from 'node:fs';
import { toBytes } from './output.js';

export interface Access {
  readonly uid: number;
  readonly gid: number;
  readonly mode: number;
  /** With an ACL, the mode does not tell who has access: its group's bits are the ACL's mask. */
  readonly acl: 'none' | 'present' | 'unknown';
}

/** A descriptor, or an absolute path. */
type File = number | string;

/**
 * Node cannot read an ACL, but `ls` marks one with a `+`. BusyBox's does not, and fails on the long
 * option. This is for Linux: on macOS and Windows, an ACL leaves the mode as it is.
 */
function aclOf(file: File): Access['acl'] {
  if (process.platform !== 'linux') return 'none';
  const isOpen = typeof file === 'number';
  const path = isOpen ? '/dev/stdin' : toBytes(file).toString();
  const { status, stdout } = spawnSync('ls', ['-dlnL', '--quoting-style=c', path], {
    stdio: [isOpen ? file : 'ignore', 'pipe', 'ignore'],
    env: { PATH: '/usr/bin:/bin', LC_ALL: 'C' },
    encoding: 'latin1',
  });
  if (status !== 0) return 'unknown';
  return stdout[10] === '+' ? 'present' : 'none';
}

export function accessOf(file: File): Access {
  const { uid, gid, mode } = typeof file === 'number' ? fstatSync(file) : statSync(toBytes(file));
  return { uid, gid, mode: mode & 0o777, acl: mode & 0o077 ? aclOf(file) : 'none' };
}

/** The most that a file's mode may be, if no one but its owner is to gain over `model`. */
function limitBy(model: Access, hasSameGroup: boolean): number {
  if (model.acl === 'present') return 0o700;
  if (model.acl === 'none' && hasSameGroup) return 0o700 | model.mode;
  // Anyone may have moved between the group and the others.
  const common = (model.mode >> 3) & model.mode & 0o7;
  return 0o700 | (common << 3) | common;
}

/** Whoever may read a source may have any access to a copy of it, and no one else. */
function readersOf(source: Access): Access {
  const mode = (source.mode & 0o040 ? 0o070 : 0) | (source.mode & 0o004 ? 0o007 : 0);
  return { ...source, mode };
}

/** Whether a copy needs no limit. A pipe has no `source`, and says nothing of who may read its data. */
export const isPublic = (source: Access | undefined): boolean =>
  source === undefined || limitBy(readersOf(source), false) === 0o777;

function takeOwners(file: number, { uid, gid }: Access): void {
  // Only root may give a file away, but any member of a group may give it that group.
  for (const owner of [uid, -1]) {
    try {
      fchownSync(file, owner, gid);
      return;
    } catch {}
  }
}

/**
 * For a new file that is private so far. `old` is the one that it replaces, and `wanted` the mode that
 * it would have with no limit. Gives the mode.
 */
export function grantAccess(
  file: number,
  wanted: number,
  old: Access | undefined,
  source: Access | undefined,
): number {
  if (old) takeOwners(file, old);
  const models = [old, source && readersOf(source)].filter((each) => each !== undefined);
  const { gid } = fstatSync(file);
  const limited = (isGroupKnown: boolean): number =>
    models.reduce((mode, each) => mode & limitBy(each, isGroupKnown && each.gid === gid), wanted);
  // A folder's default ACL may have added others to the new file's group.
  const [most, least] = [limited(true), limited(false)];
  const mode = most === least || aclOf(file) !== 'none' ? least : most;
  try {
    fchmodSync(file, mode);
  } catch {
    // Some file systems have no modes.
  }
  return mode;
}
