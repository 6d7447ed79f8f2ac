// Reads any range of a Blob or a file. A few reads run at once, and the others wait.
import { blobRanges, isBlob } from './blob.js';
import type { Ranges } from './chunks.js';
import type { SourceErrors } from './errors.js';
import { urlRanges } from './file-url.js';
import { runtimeName } from './node.js';
import { createSemaphore, MAX_CONCURRENT_READS } from './semaphore.js';

const semaphore = /* @__PURE__ */ createSemaphore(MAX_CONCURRENT_READS);

async function withPermit<T>(task: () => Promise<T>): Promise<T> {
  await semaphore.acquire();
  try {
    return await task();
  } finally {
    semaphore.release();
  }
}

function open(source: object, errors: SourceErrors): Promise<Ranges> | undefined {
  if (isBlob(source)) return withPermit(() => blobRanges(source, errors));
  const { href } = source as Partial<URL>;
  if (typeof href !== 'string') return undefined;
  const url = new URL(href);
  if (url.protocol === 'file:' && runtimeName()) return urlRanges(url, errors);
  throw errors.invalid(
    'is a URL that cannot be opened here (pass { size, read } to fetch its ranges)',
  );
}

/** Resolves to undefined if the source is neither a Blob nor a URL. */
export async function rangesOf(source: object, errors: SourceErrors): Promise<Ranges | undefined> {
  const ranges = await open(source, errors);
  return (
    ranges && { size: ranges.size, read: (start, end) => withPermit(() => ranges.read(start, end)) }
  );
}
