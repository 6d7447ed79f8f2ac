// Where `sign` and `verify` write. A file gets its name only once it is whole.
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { IS_TERMINAL, print, toBytes, writeAll } from './output.js';
import { isSameFile } from './same-file.js';

export interface Destination {
  write(bytes: Uint8Array): void;
  /** All has been written. */
  keep(): Promise<void> | void;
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

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** In milliseconds. Ctrl-C also ends the program that feeds a pipe, and that end may be seen first. */
const WAIT_FOR_SIGNAL = 20;

function takeOver(file: number, { uid, gid, mode }: Stats): void {
  try {
    fchownSync(file, uid, gid);
  } catch {
    // Only root may give a file away.
  }
  fchmodSync(file, mode & 0o777);
}

function replacing(name: string, old?: Stats): Destination {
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

  file = openSync(draft, 'wx', old && 0o600);
  return {
    write: (bytes) => writeAll(file as number, bytes),
    async keep() {
      if (old) takeOver(file as number, old);
      fsyncSync(file as number);
      closeFile();
      await setTimeout(WAIT_FOR_SIGNAL);
      renameSync(draft, toBytes(name));
    },
    close,
  };
}

/** That may also be named as /dev/stdout. */
export const isStandardOutput = (name: string): boolean => name === '-' || isSameFile(name, 1);

export function destinationOf(name: string): Destination {
  if (isStandardOutput(name)) return STANDARD_OUTPUT;
  if (!lstatSync(toBytes(name), { throwIfNoEntry: false })) return replacing(name);
  const old = statSync(toBytes(name));
  if (!old.isFile()) return direct(name);
  // As with the shell's >, a link is followed, and a read-only file is refused.
  accessSync(toBytes(name), constants.W_OK);
  return replacing(realpathSync.native(toBytes(name), 'latin1'), old);
}
