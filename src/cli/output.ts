// What the command prints. Its strings hold one byte in each character, so that a file name that
// is not UTF-8 survives.
import { writeSync } from 'node:fs';
import { isatty } from 'node:tty';

/** Ends the command with a message and an exit status. */
export class Failure extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export const wrongUse = (message: string): Failure => new Failure(message, 2);

export const toBytes = (text: string): Buffer => Buffer.from(text, 'latin1');
export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);
export const fromUnicode = (text: string): string =>
  isAscii(text) ? text : Buffer.from(text).toString('latin1');

/** A system error in the system's words, without the path that Node adds. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  // Such a message is `CODE: words, call 'path'`. Bun before 1.5 has no table of the words.
  return (errno && /^\w+: ([^,]+)/.exec(message)?.[1]) || message;
}

/** What a terminal acts on, what reorders a line, and bytes that are no UTF-8. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\ufffd]/u;

/** Control characters in a name must not reach a terminal. */
export function printable(text: string): string {
  return text.replace(/[\xc2-\xf4][\x80-\xbf]+|[^ -~]/g, (character) => {
    const bytes = toBytes(character);
    if (!UNPRINTABLE.test(bytes.toString())) return character;
    return bytes.toString('hex').replace(/../g, '\\x$&');
  });
}

/** Waits a millisecond, for a pipe that another process has made non-blocking. */
export function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

/** `process.stdout` overlooks a short write to a file, and queues without bound for a pipe. */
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

export const IS_TERMINAL = { 1: isatty(1), 2: isatty(2) };

function write(file: 1 | 2, text: string): void {
  // A Windows console shows UTF-8 only through these Node streams.
  if (IS_TERMINAL[file] && process.platform === 'win32') {
    (file === 1 ? process.stdout : process.stderr).write(toBytes(text));
  } else {
    writeAll(file, toBytes(text));
  }
}

/** PIPE_BUF: a longer write to a pipe could be cut, in mid-line, by that of another process. */
const MOST_HELD = process.platform === 'linux' ? 4096 : 512;
/** Lines that go out together, since a write costs as much as reading a short file. */
let held = '';
/** So many go out at once. That is all of a short job, whose next file may be a pipe that waits for them. */
let prompt = 256;

/** Takes whole lines. They may wait for `flush`. */
export function print(text: string): void {
  if (held.length + text.length > MOST_HELD) flush();
  held += IS_TERMINAL[1] ? text.replace(/[^\n]+/g, printable) : text;
  if (IS_TERMINAL[1] || prompt-- > 0) flush();
}

export function flush(): void {
  const text = held;
  held = '';
  try {
    write(1, text);
  } catch (error) {
    throw new Failure(`cannot write: ${causeOf(error)}`, 1);
  }
}

export function warn(message: string): void {
  // Both may go to one file.
  flush();
  try {
    write(2, `brwhash: ${printable(message)}\n`);
  } catch {
    // This has nowhere to be reported.
  }
}
