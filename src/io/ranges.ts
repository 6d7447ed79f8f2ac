// Reads any range of a Blob or a file. As with hashes, a few read at a time and the others wait.
import { blobRanges, isBlob } from './blob.js';
import type { Ranges } from './chunks.js';
import type { SourceErrors } from './errors.js';
import { urlRanges } from './file-url.js';
import { runtimeName } from './node.js';
import { READS_AT_ONCE, roomFor } from './room.js';

const room = /* @__PURE__ */ roomFor(READS_AT_ONCE);

async function inTurn<T>(task: () => Promise<T>): Promise<T> {
  await room.enter();
  try {
    return await task();
  } finally {
    room.leave();
  }
}

function open(source: object, errors: SourceErrors): Promise<Ranges> | undefined {
  if (isBlob(source)) return inTurn(() => blobRanges(source, errors));
  const { href } = source as Partial<URL>;
  if (typeof href !== 'string') return undefined;
  const url = new URL(href);
  if (url.protocol === 'file:' && runtimeName()) return urlRanges(url, errors);
  throw errors.invalid(
    'is a URL that cannot be opened here (pass { size, read } to fetch its ranges)',
  );
}

/** Undefined for what is neither a Blob nor a URL. */
export async function rangesOf(source: object, errors: SourceErrors): Promise<Ranges | undefined> {
  const ranges = await open(source, errors);
  return (
    ranges && { size: ranges.size, read: (start, end) => inTurn(() => ranges.read(start, end)) }
  );
}
