// Sets the owner and mode of a file that the command writes. If the permissions of the source or the
// replaced file cannot be copied exactly, the new file gets stricter ones.
import { spawnSync } from 'node:child_process';
import { fchmodSync, fchownSync, fstatSync, statSync } from 'node:fs';
import { toBytes } from './output.js';

export interface Access {
  readonly uid: number;
  readonly gid: number;
  readonly mode: number;
  /** With an ACL, the mode does not show who has access: its group bits are the ACL's mask. */
  readonly acl: 'none' | 'present' | 'unknown';
}

/** Stands for a source that only its owner may read. */
export const OWNER_ONLY: Access = { uid: -1, gid: -1, mode: 0o600, acl: 'none' };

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

/** The widest mode that gives no one but the owner more access than `model` does. */
function widestMode(model: Access, hasSameGroup: boolean): number {
  if (model.acl === 'present') return 0o700;
  if (model.acl === 'none' && hasSameGroup) return 0o700 | model.mode;
  // A user may be in the group of one file and not of the other, so allow only what both classes have.
  const common = (model.mode >> 3) & model.mode & 0o7;
  return 0o700 | (common << 3) | common;
}

/** Only those who can read the source may have access to a copy of it, of any kind. */
function readersOf(source: Access): Access {
  const mode = (source.mode & 0o040 ? 0o070 : 0) | (source.mode & 0o004 ? 0o007 : 0);
  return { ...source, mode };
}

/** Whether a copy's mode needs no restriction. `source` is undefined for a pipe, which implies none. */
export const isPublic = (source: Access | undefined): boolean =>
  source === undefined || widestMode(readersOf(source), false) === 0o777;

function copyOwnership(file: number, { uid, gid }: Access): void {
  // Only root may change the owner, but any member of a group may set that group.
  for (const owner of [uid, -1]) {
    try {
      fchownSync(file, owner, gid);
      return;
    } catch {}
  }
}

/**
 * Sets and returns the mode of a new file that has been private so far. `old` is the file that it
 * replaces, and `wanted` is the mode that it would have with no restriction.
 */
export function grantAccess(
  file: number,
  wanted: number,
  old: Access | undefined,
  source: Access | undefined,
): number {
  if (old) copyOwnership(file, old);
  const models = [old, source && readersOf(source)].filter((each) => each !== undefined);
  const { gid } = fstatSync(file);
  const limited = (isGroupKnown: boolean): number =>
    models.reduce(
      (mode, each) => mode & widestMode(each, isGroupKnown && each.gid === gid),
      wanted,
    );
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
