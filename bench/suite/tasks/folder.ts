// Files for the tasks. They have just been written, so they are in the system's cache.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { oncePerMessage } from './task.js';

/** The folder is removed when the process exits. */
export function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'brwhash-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  return folder;
}

export const fileOf = oncePerMessage((message) => {
  const file = join(newFolder(), 'message');
  // Flushed now, so that the disk is idle while the file is timed.
  writeFileSync(file, message, { flush: true });
  return file;
});
