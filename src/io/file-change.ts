// Tells whether a file has changed while it was read.

export interface Stamp {
  readonly size: number;
  readonly mtimeMs: number;
}

export const CHANGED = 'shrank or was changed in mid-hash';

/**
 * Whether what was read of a regular file may be neither its old contents nor its new. Growth counts,
 * for it looks the same as being emptied and written again. The count of bytes read would prove
 * nothing: files under /proc and /sys never have their size.
 */
export function hasChanged(before: Stamp, after: Stamp): boolean {
  return after.size !== before.size || after.mtimeMs !== before.mtimeMs;
}
