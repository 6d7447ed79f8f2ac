// brwhash sign, and brwhash verify

import { type Destination, destinationOf, isStandardOutput, type Source } from './destination.js';
import { fileOf, Input } from './files.js';
import { useKey } from './key.js';
import type { Options } from './options.js';
import { causeOf, Failure, IS_TERMINAL, toBytes, usageError } from './output.js';
import { loadChunks } from './package.js';
import { Progress } from './progress.js';
import { isSameFile } from './same-file.js';

type Command = 'sign' | 'verify';
type Transform = TransformStream<Uint8Array, Uint8Array>;

const KEY_INFO = { name: 'a signed stream', keyLength: 32 };

function chunkSizeOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const size = /^\d+$/.test(text) ? Number(text) : 0;
  if (size >= 1024 && size <= 2 ** 24) return size;
  throw usageError(`--chunk-size must be a number of bytes from 1024 to ${2 ** 24}`);
}

async function transformFor(command: Command, options: Options): Promise<Transform> {
  const { signStream, verifyStream } = await loadChunks();
  const context = toBytes(options.context ?? '');
  const chunkSize = chunkSizeOf(options['chunk-size']);
  return useKey(KEY_INFO, options['key-file'], (key) =>
    command === 'sign' ? signStream(key, { context, chunkSize }) : verifyStream(key, { context }),
  );
}

function checkOutput(command: Command, name: string, options: Options): void {
  const { output = '-', 'key-file': keyFile } = options;
  if (keyFile !== undefined && isSameFile(output, fileOf(keyFile))) {
    throw usageError(`-o ${output} would replace the key file`);
  }
  if (!isStandardOutput(output)) return;
  if (isSameFile(fileOf(name), 1)) {
    throw usageError(`${name} is the output too: -o can replace a file with its own result`);
  }
  if (command === 'sign' && IS_TERMINAL[1]) {
    throw usageError('a signed stream is not text: give -o FILE, or send it to a pipe');
  }
}

/** `verify` notices a pipe that ends early, and `sign` cannot. */
const sourceOf = (command: Command, options: Options, input: Input) => (): Source => ({
  access: input.access(),
  mayReplace: command === 'verify' || input.size !== undefined || options.force === true,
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

/** Reads a piece only after the previous one is written, so a failure leaves no pipe read pending. */
async function feed(input: Input, { writable }: Transform, progress: Progress): Promise<void> {
  const writer = writable.getWriter();
  try {
    let done = 0;
    for await (const piece of input.pieces()) {
      await writer.write(piece);
      done += piece.length;
      progress.update(done);
    }
    await writer.close();
  } catch (error) {
    // The readable side then fails with this error.
    await writer.abort(error);
  }
}

export async function stream(command: Command, options: Options, name: string): Promise<void> {
  const { output = '-' } = options;
  checkOutput(command, name, options);
  const transform = await transformFor(command, options);
  let input: Input | undefined;
  let destination: Destination | undefined;
  let progress: Progress | undefined;
  try {
    input = new Input(name);
    const source = sourceOf(command, options, input);
    const opened = await writing(output, () => destinationOf(output, source));
    destination = opened;
    progress = new Progress(name, input.size ?? 0);
    const write = (bytes: Uint8Array): Promise<void> => writing(output, () => opened.write(bytes));
    const feeding = feed(input, transform, progress);
    await transform.readable.pipeTo(new WritableStream({ write }));
    await feeding;
    await writing(output, () => opened.commit());
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(`${name}: ${causeOf(error).replace('verifyStream: ', '')}`, 1);
  } finally {
    progress?.clear();
    destination?.close();
    input?.close();
  }
}
