// Abort signals. All the hashes on one signal share one listener, because `addEventListener` takes time
// in proportion to the number of listeners that the signal already has.
import type { AsyncOptions } from '../types/index.js';

type Signal = NonNullable<AsyncOptions['signal']>;

interface Subscription {
  readonly actions: Set<() => void>;
  listener(): void;
}

const subscriptions = /* @__PURE__ */ new WeakMap<Signal, Subscription>();

/** Calls `action` when the signal is aborted. Returns a function that unsubscribes it. */
export function onAbort(signal: Signal, action: () => void): () => void {
  let subscription = subscriptions.get(signal);
  if (subscription === undefined) {
    const actions = new Set<() => void>();
    subscription = {
      actions,
      listener() {
        for (const each of actions) each();
      },
    };
    signal.addEventListener('abort', subscription.listener);
    subscriptions.set(signal, subscription);
  }
  const { actions, listener } = subscription;
  actions.add(action);
  return () => {
    actions.delete(action);
    if (actions.size > 0) return;
    subscriptions.delete(signal);
    signal.removeEventListener('abort', listener);
  };
}

/** React Native's signal has no `reason`, so this supplies the usual one. */
export function reasonOf(signal: Signal): unknown {
  if (signal.reason !== undefined) return signal.reason;
  return Object.assign(new Error('The operation was aborted'), { name: 'AbortError' });
}

export function checkSignal(signal: Signal | undefined): void {
  if (signal?.aborted) throw reasonOf(signal);
}
