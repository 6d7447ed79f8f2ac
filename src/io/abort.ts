// One listener on a signal serves all its hashes. Adding another takes time in proportion to their count.
import type { AsyncOptions } from '../types/index.js';

type Signal = NonNullable<AsyncOptions['signal']>;

interface Watch {
  readonly actions: Set<() => void>;
  listener(): void;
}

const watches = /* @__PURE__ */ new WeakMap<Signal, Watch>();

/** Returns the function that undoes it. */
export function onAbort(signal: Signal, action: () => void): () => void {
  let watch = watches.get(signal);
  if (watch === undefined) {
    const actions = new Set<() => void>();
    watch = {
      actions,
      listener() {
        for (const each of actions) each();
      },
    };
    signal.addEventListener('abort', watch.listener);
    watches.set(signal, watch);
  }
  const { actions, listener } = watch;
  actions.add(action);
  return () => {
    actions.delete(action);
    if (actions.size > 0) return;
    watches.delete(signal);
    signal.removeEventListener('abort', listener);
  };
}

/** React Native's signal has none. */
export function reasonOf(signal: Signal): unknown {
  if (signal.reason !== undefined) return signal.reason;
  return Object.assign(new Error('The operation was aborted'), { name: 'AbortError' });
}

export function checkSignal(signal: Signal | undefined): void {
  if (signal?.aborted) throw reasonOf(signal);
}
