// The writers and readers behind brwhash/chunks, without web streams, so that the command can reuse its
// arrays. This file is bundled apart from the command, which loads the package only when it needs it.
import { readKeysMaterial } from '../chunks/arguments.js';
import { ENCRYPTED } from '../chunks/encrypted-format.js';
import type { Allocate } from '../chunks/format.js';
import { Reader } from '../chunks/reader.js';
import { SIGNED } from '../chunks/signed-format.js';
import type { PieceTransformer } from '../chunks/transform.js';
import { Writer } from '../chunks/writer.js';
import type { StreamCommand } from './options.js';

export function transformerFor(
  command: StreamCommand,
  keys: readonly Uint8Array[],
  { context, chunkSize }: { context: Uint8Array; chunkSize: number | undefined },
  allocate: Allocate,
): PieceTransformer {
  const format = command === 'sign' || command === 'verify' ? SIGNED : ENCRYPTED;
  return command === 'sign' || command === 'encrypt'
    ? new Writer(command, format, keys[0], { context, chunkSize }, allocate)
    : new Reader(command, format, readKeysMaterial(command, keys, { context }), allocate);
}
