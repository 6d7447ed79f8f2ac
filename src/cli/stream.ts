// brwhash sign, verify, encrypt and decrypt

import type { Allocate } from '../chunks/format.js';
import type { PieceTransformer } from '../chunks/transform.js';
import { OWNER_ONLY } from './access.js';
import { type Destination, destinationOf, isStandardOutput, type Source } from './destination.js';
import { fileOf, Input } from './files.js';
import { useKey } from './key.js';
import { type Options, type StreamCommand, USE_AGE } from './options.js';
import { causeOf, Failure, toBytes, usageError } from './output.js';
import { loadTransformers } from './package.js';
import { Progress } from './progress.js';
import { isSameFile } from './same-file.js';
import { WriteQueue } from './write-queue.js';

const SIGNED = { name: 'a signed stream', keyLength: 32 };
const ENCRYPTED = { name: 'an encrypted stream', keyLength: 32, advice: USE_AGE };

/** `writes` tells whether the stream is the command's output, or else its input. */
const COMMANDS = {
  sign: { kind: SIGNED, writes: true },
  verify: { kind: SIGNED, writes: false },
  encrypt: { kind: ENCRYPTED, writes: true },
  decrypt: { kind: ENCRYPTED, writes: false },
};

function chunkSizeOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const size = /^\d+$/.test(text) ? Number(text) : 0;
  if (size >= 1024 && size <= 2 ** 24) return size;
  throw usageError(`--chunk-size must be a number of bytes from 1024 to ${2 ** 24}`);
}

function copyOfKey(key: Uint8Array): Uint8Array {
  if (key.length !== 32) throw new RangeError();
  return key.slice();
}

async function start(
  command: StreamCommand,
  options: Options,
  keyFiles: readonly string[],
  allocate: Allocate,
): Promise<PieceTransformer> {
  const { transformerFor } = await loadTransformers();
  const context = toBytes(options.context ?? '');
  const chunkSize = chunkSizeOf(options['chunk-size']);
  const keys: Uint8Array[] = [];
  try {
    for (const file of keyFiles.length > 0 ? keyFiles : [undefined]) {
      keys.push(await useKey(COMMANDS[command].kind, file, copyOfKey));
    }
    return transformerFor(command, keys, { context, chunkSize }, allocate);
  } finally {
    for (const key of keys) key.fill(0);
  }
}

function checkOutput(output: string, name: string, keyFiles: readonly string[]): void {
  if (keyFiles.some((keyFile) => isSameFile(output, fileOf(keyFile)))) {
    throw usageError(`-o ${output} would replace the key file`);
  }
  if (isStandardOutput(output) && isSameFile(fileOf(name), 1)) {
    throw usageError(`${name} is the output too: -o can replace a file with its own result`);
  }
}

/** A reader of a stream notices a pipe that ends early, and a writer cannot. */
const sourceOf = (command: StreamCommand, options: Options, input: Input) => (): Source => ({
  access: command === 'decrypt' ? OWNER_ONLY : input.access(),
  mayReplace: !COMMANDS[command].writes || input.size !== undefined || options.force === true,
});

/** Reports the action's errors as failures to write, rather than to read. */
async function writing<T>(output: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(`cannot write${output === '-' ? '' : ` ${output}`}: ${causeOf(error)}`, 1);
  }
}

async function pump(
  input: Input,
  transformer: PieceTransformer,
  queue: WriteQueue,
  progress: Progress,
): Promise<void> {
  try {
    let done = 0;
    for await (const piece of input.pieces(() => queue.drain())) {
      await queue.add(transformer.take(piece));
      done += piece.length;
      progress.update(done);
    }
    await queue.add(transformer.end());
  } finally {
    // The chunks before a bad one are written too.
    await queue.drain();
  }
}

export async function stream(
  command: StreamCommand,
  options: Options,
  keyFiles: readonly string[],
  name: string,
): Promise<void> {
  const { output = '-' } = options;
  checkOutput(output, name, keyFiles);
  let input: Input | undefined;
  let destination: Destination | undefined;
  let progress: Progress | undefined;
  const queue = new WriteQueue((batch) => writing(output, () => destination?.write(batch)));
  const transformer = await start(command, options, keyFiles, queue.allocate);
  try {
    input = new Input(name);
    const source = sourceOf(command, options, input);
    const opened = await writing(output, () => destinationOf(output, source));
    destination = opened;
    const { kind, writes } = COMMANDS[command];
    if (writes && opened.isTerminal) {
      throw usageError(`${kind.name} is not text: give -o FILE, or send it to a pipe`);
    }
    progress = new Progress(name, input.size ?? 0);
    await pump(input, transformer, queue, progress);
    await writing(output, () => opened.commit());
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(`${name}: ${causeOf(error).replace(`${command}: `, '')}`, 1);
  } finally {
    transformer.destroy();
    queue.wipe();
    progress?.clear();
    destination?.close();
    input?.close();
  }
}
