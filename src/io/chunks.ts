// The two interfaces through which any source is read: chunk by chunk, or by range.

export interface Chunks {
  next(): IteratorResult<unknown> | Promise<IteratorResult<unknown>>;
  /** Releases a source that will not be read to its end. It may be called while `next` is pending. */
  cancel(reason: unknown): unknown;
  /** Opens a file or a Blob, without reading a chunk. It must be called before `next`. */
  open?(): Promise<unknown>;
}

export interface Ranges {
  readonly size: number;
  /** `end` is exclusive. Returns fewer bytes if the source has shrunk. */
  read(start: number, end: number): Promise<Uint8Array>;
}

/** Cancelling a generator takes effect only after its pending `next` has settled. */
export function fromIterator(iterator: Iterator<unknown> | AsyncIterator<unknown>): Chunks {
  return { next: () => iterator.next(), cancel: () => iterator.return?.() };
}

/** Delays opening a source until `open` is called, so that a queued hash holds no file open. */
export function lazily(open: () => Promise<Chunks>): Chunks {
  let opening: Promise<Chunks> | undefined;
  return {
    open: () => (opening = open()),
    next: async () => (await (opening as Promise<Chunks>)).next(),
    cancel: (reason) => opening?.then((chunks) => chunks.cancel(reason)),
  };
}
