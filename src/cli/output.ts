// What the command prints. Its strings hold one byte in each character, so that a file name that
// is not UTF-8 survives.
import { getSystemErrorMap } from 'node:util';

/** Ends the command with a message and an exit status. */
export class Failure extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** No one reads standard output any more. */
export class ClosedPipe extends Error {}

export const wrongUse = (message: string): Failure => new Failure(message, 2);

export const toBytes = (text: string): Buffer => Buffer.from(text, 'latin1');
export const fromUnicode = (text: string): string => Buffer.from(text).toString('latin1');

/** A system error in the system's words, without the path that Node adds. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(toBytes(text), (error) => {
      if (!error) resolve();
      else if ((error as NodeJS.ErrnoException).code === 'EPIPE') reject(new ClosedPipe());
      else reject(new Failure(`cannot write: ${causeOf(error)}`, 1));
    });
  });
}

/** Control characters in a name must not reach a terminal. */
export function printable(text: string): string {
  const spell = (character: string): string => `\\x${toBytes(character).toString('hex')}`;
  return text.replace(/[^ -~\x80-\xff]/g, spell);
}

export function warn(message: string): void {
  process.stderr.write(toBytes(`brwhash: ${printable(message)}\n`));
}
