// The one shape in which every type of source gives its data.

export interface Chunks {
  next(): IteratorResult<unknown> | Promise<IteratorResult<unknown>>;
  /** Lets go of a source that will not be read to its end, even while `next` waits. */
  cancel(reason: unknown): unknown;
}

/** Makes the error for a source that cannot be hashed. */
export type Refuse = (problem: string, Type?: ErrorConstructor) => Error;

/** A generator ends only once its `next` has settled. */
export function fromIterator(iterator: Iterator<unknown> | AsyncIterator<unknown>): Chunks {
  return { next: () => iterator.next(), cancel: () => iterator.return?.() };
}

/** For a source that is opened when its first chunk is asked for. */
export function lazily(open: () => Promise<Chunks>): Chunks {
  let opening: Promise<Chunks> | undefined;
  return {
    async next() {
      opening ??= open();
      return (await opening).next();
    },
    cancel: async (reason) => (await opening)?.cancel(reason),
  };
}
