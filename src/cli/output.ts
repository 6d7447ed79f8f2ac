// What the command prints. Its strings hold one byte in each character, so that a file name that
// is not UTF-8 survives.
import { writeSync, writev } from 'node:fs';
import { isatty } from 'node:tty';
import { promisify } from 'node:util';

/** Ends the command with a message and an exit status. */
export class Failure extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export const usageError = (message: string): Failure => new Failure(message, 2);

export const toBytes = (text: string): Buffer => Buffer.from(text, 'latin1');
export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);
export const fromUnicode = (text: string): string =>
  isAscii(text) ? text : Buffer.from(text).toString('latin1');

/** An error's message. For a system error, just its description, without the code or the path. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  // Such a message is `CODE: words, call 'path'`. Bun before 1.5 has no table of descriptions.
  return (errno && /^\w+: ([^,]+)/.exec(message)?.[1]) || message;
}

/** Control characters, characters that break or reorder a line, and bytes that are not UTF-8. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\ufffd]/u;

/** Control characters in a name must not reach a terminal. */
export function printable(text: string): string {
  return text.replace(/[\xc2-\xf4][\x80-\xbf]+|[^ -~]/g, (character) => {
    const bytes = toBytes(character);
    if (!UNPRINTABLE.test(bytes.toString())) return character;
    return bytes.toString('hex').replace(/../g, '\\x$&');
  });
}

export const printableLines = (text: string): string => text.replace(/[^\n]+/g, printable);

/** Waits a millisecond, for a pipe that another process has made non-blocking. */
export function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

/** `process.stdout` ignores a partial write to a file, and buffers without limit for a pipe. */
export function writeAll(file: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(file, bytes, done);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      pause();
    }
  }
}

/** The same on another thread. Whatever that leaves unwritten is written on this one. */
export async function writeBatch(file: number, batch: readonly Uint8Array[]): Promise<void> {
  let done = 0;
  try {
    done = (await promisify(writev)(file, batch)).bytesWritten;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
  }
  for (const bytes of batch) {
    if (done < bytes.length) writeAll(file, bytes.subarray(Math.max(done, 0)));
    done -= bytes.length;
  }
}

export const IS_TERMINAL = { 1: isatty(1), 2: isatty(2) };

function write(file: 1 | 2, text: string): void {
  // A Windows console shows UTF-8 only through these Node streams.
  if (IS_TERMINAL[file] && process.platform === 'win32') {
    (file === 1 ? process.stdout : process.stderr).write(toBytes(text));
  } else {
    writeAll(file, toBytes(text));
  }
}

/** PIPE_BUF: a longer write to a pipe could be interleaved, in mid-line, with another process's. */
const MAX_BUFFERED = process.platform === 'linux' ? 4096 : 512;
/** Lines are written in batches, because a write costs as much as reading a short file. */
let buffered = '';
/**
 * How many more prints are flushed at once. This covers all of a short job, whose next file may be a
 * pipe that is waiting for that output.
 */
let unbufferedPrints = 256;

/** Takes whole lines. They may be buffered until `flush`. */
export function print(text: string): void {
  if (buffered.length + text.length > MAX_BUFFERED) flush();
  buffered += IS_TERMINAL[1] ? printableLines(text) : text;
  if (IS_TERMINAL[1] || unbufferedPrints-- > 0) flush();
}

export function flush(): void {
  const text = buffered;
  buffered = '';
  try {
    write(1, text);
  } catch (error) {
    throw new Failure(`cannot write: ${causeOf(error)}`, 1);
  }
}

export function warn(message: string): void {
  // Keep the order, because standard output and standard error may go to the same file.
  flush();
  try {
    write(2, `brwhash: ${printable(message)}\n`);
  } catch {
    // There is nowhere to report this.
  }
}
