// What an upload or a download needs from the page.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Job {
  /** The key of the tags, which the server holds too. */
  readonly key: Uint8Array;
  readonly signal: AbortSignal;
  progress(step: string, done: number, total: number): void;
  /** Simulates the network, which may change a chunk in transit. */
  carry(bytes: Bytes): Bytes;
}

/** The job could not be done, though no data was refused. The message says what to do. */
export class Failure extends Error {}
