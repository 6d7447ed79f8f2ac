// Lets a few tasks do a thing at a time, and keeps the others waiting in order.

/** In workerd, a request's waits end with that request. So no hash may wait for another there. */
const ADMITS_ALL = 'WebSocketPair' in globalThis || 'EdgeRuntime' in globalThis;

/** A list, since taking the first of a long array or set takes time in proportion to its length. */
interface Link {
  admit?: () => void;
  next?: Link;
}

export interface Room {
  /** Those inside, and those who wait. */
  count: number;
  /** Gives a promise unless there is a place at once. */
  enter(): Promise<void> | undefined;
  leave(): void;
}

export function roomFor(places: number): Room {
  let admitted: Link = {};
  let last = admitted;
  const room: Room = {
    count: 0,
    enter() {
      if (++room.count <= places || ADMITS_ALL) return undefined;
      return new Promise((admit) => {
        last = last.next = { admit };
      });
    },
    leave() {
      room.count--;
      const { next } = admitted;
      admitted = next ?? admitted;
      next?.admit?.();
    },
  };
  return room;
}

/** So many files or Blobs are read at a time. Each read holds memory, and may hold a descriptor. */
export const READS_AT_ONCE = 12;
