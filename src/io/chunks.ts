// The shapes in which every type of source gives its data: in order, or by range.

export interface Chunks {
  next(): IteratorResult<unknown> | Promise<IteratorResult<unknown>>;
  /** Lets go of a source that will not be read to its end, even while `next` waits. */
  cancel(reason: unknown): unknown;
  /** For a file or a Blob, before `next`. It reads no chunk yet. */
  open?(): Promise<unknown>;
}

export interface Ranges {
  readonly size: number;
  /** `end` is exclusive. It gives less if the source has shrunk. */
  read(start: number, end: number): Promise<Uint8Array>;
}

/** A generator ends only once its `next` has settled. */
export function fromIterator(iterator: Iterator<unknown> | AsyncIterator<unknown>): Chunks {
  return { next: () => iterator.next(), cancel: () => iterator.return?.() };
}

/** For a source that is opened when its turn has come. */
export function lazily(open: () => Promise<Chunks>): Chunks {
  let opening: Promise<Chunks> | undefined;
  return {
    open: () => (opening = open()),
    next: async () => (await (opening as Promise<Chunks>)).next(),
    cancel: (reason) => opening?.then((chunks) => chunks.cancel(reason)),
  };
}
