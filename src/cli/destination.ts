// Where `sign` and `verify` write. A file gets its name only once it is whole.
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { IS_TERMINAL, print, toBytes, writeAll } from './output.js';
import { isSameFile } from './same-file.js';

export interface Destination {
  write(bytes: Uint8Array): void;
  /** All has been written. */
  keep(): void;
  /** Drops what has not been kept, where that can be done. */
  close(): void;
}

const STANDARD_OUTPUT: Destination = {
  write(bytes) {
    if (IS_TERMINAL[1]) print(Buffer.from(bytes).toString('latin1'));
    else writeAll(1, bytes);
  },
  keep() {},
  close() {},
};

/** A pipe or a device cannot be replaced, and is given each chunk as it comes. */
function direct(name: string): Destination {
  const file = openSync(toBytes(name), constants.O_WRONLY);
  return { write: (bytes) => writeAll(file, bytes), keep() {}, close: () => closeSync(file) };
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** `mode` is that of the file to be replaced. */
function replacing(name: string, mode?: number): Destination {
  const draft = toBytes(`${dirname(name)}/.brwhash-${crypto.randomUUID()}`);
  let file: number | undefined;

  function closeFile(): void {
    const open = file;
    file = undefined;
    if (open !== undefined) closeSync(open);
  }
  function close(): void {
    try {
      closeFile();
    } finally {
      rmSync(draft, { force: true });
    }
  }
  for (const signal of SIGNALS) {
    process.once(signal, () => {
      close();
      process.kill(process.pid, signal);
    });
  }

  file = openSync(draft, 'wx', mode);
  return {
    write: (bytes) => writeAll(file as number, bytes),
    keep() {
      // The umask may have taken some of it.
      if (mode !== undefined) fchmodSync(file as number, mode);
      fsyncSync(file as number);
      closeFile();
      renameSync(draft, toBytes(name));
    },
    close,
  };
}

/** That may also be named as /dev/stdout. */
export const isStandardOutput = (name: string): boolean => name === '-' || isSameFile(name, 1);

export function destinationOf(name: string): Destination {
  if (isStandardOutput(name)) return STANDARD_OUTPUT;
  const old = statSync(toBytes(name), { throwIfNoEntry: false });
  if (old === undefined) return replacing(name);
  if (!old.isFile()) return direct(name);
  // As with the shell's >, a link is followed, and a read-only file is refused.
  accessSync(toBytes(name), constants.W_OK);
  return replacing(realpathSync.native(toBytes(name), 'latin1'), old.mode & 0o777);
}
