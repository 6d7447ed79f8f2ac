// Where the commands for streams write. A file is renamed into place only once it is complete.
import {
  accessSync,
  closeSync,
  constants,
  lstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { type Access, accessOf, grantAccess, isPublic } from './access.js';
import { Flusher } from './flusher.js';
import {
  print,
  printableLines,
  toBytes,
  usageError,
  warn,
  writeAll,
  writeBatch,
} from './output.js';
import { isSameFile } from './same-file.js';

type Batch = readonly Uint8Array[];

export interface Destination {
  readonly isTerminal?: boolean;
  write(batch: Batch): Promise<void>;
  /** Called once everything has been written. */
  commit(): Promise<void> | void;
  /** Discards any output that was not committed, if that is possible. */
  close(): void;
}

/** UTF-8 that may go on in the next batch. */
const UNFINISHED = /([\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;

/** `show` takes whole characters, and must make them printable. */
function terminal(show: (text: string) => void, close: () => void): Destination {
  let rest = '';
  return {
    isTerminal: true,
    async write(batch) {
      const text = rest + Buffer.concat(batch).toString('latin1');
      rest = UNFINISHED.exec(text.slice(-3))?.[0] ?? '';
      show(text.slice(0, text.length - rest.length));
    },
    commit: () => show(rest),
    close,
  };
}

/** A pipe or a device cannot be replaced, so each chunk is written straight to it. */
function direct(file: number, close: () => void): Destination {
  if (!isatty(file)) return { write: (batch) => writeBatch(file, batch), commit() {}, close };
  const show = (text: string): void => writeAll(file, toBytes(printableLines(text)));
  return terminal(file === 1 ? print : show, close);
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/**
 * In milliseconds. Ctrl-C also ends the program that feeds a pipe, and the end of the input may arrive
 * before the signal does.
 */
const WAIT_FOR_SIGNAL = 20;

export interface Source {
  /** Undefined for a pipe. */
  readonly access: Access | undefined;
  readonly mayReplace: boolean;
}

const exists = (name: string): boolean => !!lstatSync(toBytes(name), { throwIfNoEntry: false });

const notReplaced = (name: string): Error =>
  usageError(
    `${name} exists, and a pipe that fails looks like one that ends: write to a new name, or give --force to replace it`,
  );

/** The mode that the umask or the folder's default ACL gives a new file. An empty file probes it. */
function defaultMode(path: Buffer): number {
  closeSync(openSync(path, 'wx'));
  const { mode } = statSync(path);
  rmSync(path);
  return mode & 0o777;
}

function replacing(name: string, { access, mayReplace }: Source, old?: Access): Destination {
  const temporary = toBytes(`${dirname(name)}/.brwhash-${crypto.randomUUID()}`);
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
      rmSync(temporary, { force: true });
    }
  }
  for (const signal of SIGNALS) {
    process.once(signal, () => {
      close();
      process.kill(process.pid, signal);
    });
  }

  // Undefined if the mode needs no restriction, and the file can be created like any other.
  const wanted = old?.mode ?? (isPublic(access) ? undefined : defaultMode(temporary));
  file = openSync(temporary, 'wx', wanted === undefined ? 0o666 : 0o600);
  const flusher = new Flusher(file);
  return {
    async write(batch) {
      await writeBatch(file as number, batch);
      flusher.wrote(batch);
    },
    async commit() {
      const mode =
        wanted === undefined ? undefined : grantAccess(file as number, wanted, old, access);
      await Promise.all([flusher.finish(), setTimeout(WAIT_FOR_SIGNAL)]);
      closeFile();
      if (!mayReplace && exists(name)) throw notReplaced(name);
      renameSync(temporary, toBytes(name));
      if (old && mode !== old.mode) {
        warn(
          `${name}: its mode is now ${mode?.toString(8)}, so that no one gains access to the data`,
        );
      }
    },
    close,
  };
}

/** Standard output may also be named by a path, such as /dev/stdout. */
export const isStandardOutput = (name: string): boolean => name === '-' || isSameFile(name, 1);

/** `source` is called only if the destination is a regular file. */
export function destinationOf(name: string, source: () => Source): Destination {
  if (isStandardOutput(name)) return direct(1, () => {});
  if (!exists(name)) return replacing(name, source());
  if (!statSync(toBytes(name)).isFile()) {
    const file = openSync(toBytes(name), constants.O_WRONLY);
    return direct(file, () => closeSync(file));
  }
  const from = source();
  if (!from.mayReplace) throw notReplaced(name);
  // As with the shell's >, a link is followed, and a read-only file is refused.
  accessSync(toBytes(name), constants.W_OK);
  const path = realpathSync.native(toBytes(name), 'latin1');
  return replacing(path, from, accessOf(path));
}
