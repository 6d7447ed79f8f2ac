// Files, without a static import from Node, which a bundler for browsers would refuse.
import { CHUNK_SIZE, fileChunks } from './read-ahead.js';

type FileSystem = typeof import('node:fs/promises');

export function hasFiles(): boolean {
  return globalThis.process?.versions?.node !== undefined;
}

async function fileSystem(name = 'node:fs/promises'): Promise<FileSystem> {
  // Node has getBuiltinModule from 20.16 on.
  const builtin = globalThis.process.getBuiltinModule?.(name) as FileSystem | undefined;
  return builtin ?? import(/* webpackIgnore: true */ /* @vite-ignore */ name);
}

/**
 * A position, a descriptor, a device and an inode, for threads that read the file themselves.
 * Whoever takes in bytes that way moves the position past them.
 */
export class OpenFile extends Float64Array {}

/** For a regular file, `onSize` is called first. The chunks are those after the OpenFile's position. */
export async function* urlChunks(
  url: URL,
  onSize: (size: number) => void,
): AsyncGenerator<OpenFile | Uint8Array> {
  const file = await (await fileSystem()).open(url, 'r');
  try {
    const stats = await file.stat();
    const size = stats.isFile() ? stats.size : undefined;
    if (size !== undefined) onSize(size);
    const open = new OpenFile([0, file.fd, stats.dev, stats.ino]);
    if (size !== undefined && size >= CHUNK_SIZE) yield open;
    yield* fileChunks(
      async (target, position) => (await file.read(target, 0, target.length, position)).bytesRead,
      size,
      open[0],
    );
  } finally {
    await file.close();
  }
}
