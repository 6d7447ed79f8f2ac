// Detects that a file changed while it was being read.

export interface FileStats {
  readonly size: number;
  readonly mtimeMs: number;
}

export const CHANGED = 'changed while it was being read';

/**
 * If a regular file has changed, the bytes that were read may mix its old and new contents. Growth
 * counts as a change, because it looks the same as truncating and rewriting. Comparing the size with
 * the number of bytes read would not work: files under /proc and /sys report a wrong size.
 */
export function hasChanged(before: FileStats, after: FileStats): boolean {
  return after.size !== before.size || after.mtimeMs !== before.mtimeMs;
}
