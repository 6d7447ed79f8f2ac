// Limits how many tasks run at once. The others wait in order.

/**
 * In workerd, a request's pending promises are dropped when that request ends. So a task there must
 * never wait for another task, and there is no limit.
 */
const IS_UNLIMITED = 'WebSocketPair' in globalThis || 'EdgeRuntime' in globalThis;

/** The queue is a linked list, because removing the first item of a long array or set takes O(n). */
interface Waiter {
  resolve?: () => void;
  next?: Waiter;
}

export interface Semaphore {
  /** The tasks that hold a permit, plus those that are waiting for one. */
  count: number;
  /** Returns a promise only if the caller has to wait. */
  acquire(): Promise<void> | undefined;
  release(): void;
}

export function createSemaphore(permits: number): Semaphore {
  // The head is a placeholder, or the waiter that was woken last. The queue starts after it.
  let head: Waiter = {};
  let tail = head;
  const semaphore: Semaphore = {
    count: 0,
    acquire() {
      if (++semaphore.count <= permits || IS_UNLIMITED) return undefined;
      return new Promise((resolve) => {
        tail = tail.next = { resolve };
      });
    },
    release() {
      semaphore.count--;
      const { next } = head;
      head = next ?? head;
      next?.resolve?.();
    },
  };
  return semaphore;
}

/** How many files or Blobs are read at once. Each read holds memory, and may hold a descriptor. */
export const MAX_CONCURRENT_READS = 12;
