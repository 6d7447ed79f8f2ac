// Files, without a static import from Node, which a bundler for browsers would refuse.
import { fileChunks } from './read-ahead.js';

type FileSystem = typeof import('node:fs/promises');

export function hasFiles(): boolean {
  return globalThis.process?.versions?.node !== undefined;
}

async function fileSystem(name = 'node:fs/promises'): Promise<FileSystem> {
  // Node has getBuiltinModule from 20.16 on.
  const builtin = globalThis.process.getBuiltinModule?.(name) as FileSystem | undefined;
  return builtin ?? import(/* webpackIgnore: true */ /* @vite-ignore */ name);
}

/** `onSize` is called before the first chunk, if the file is a regular one. */
export async function* urlChunks(
  url: URL,
  onSize: (size: number) => void,
): AsyncGenerator<Uint8Array> {
  const file = await (await fileSystem()).open(url, 'r');
  try {
    const stats = await file.stat();
    const size = stats.isFile() ? stats.size : undefined;
    if (size !== undefined) onSize(size);
    yield* fileChunks(
      async (target, position) => (await file.read(target, 0, target.length, position)).bytesRead,
      size,
    );
  } finally {
    await file.close();
  }
}
