// Every hash and cipher is made here, and remembered so that it can be made again on another back end.
import { selection } from '#backends';
import type { Backend, CipherDeclaration, HashDeclaration } from '../backends/contract.js';

/**
 * Builds the object that users call. It must not call `backend` before the first use, so that importing
 * an algorithm compiles nothing and cannot fail.
 */
type Create<D> = (declaration: D, backend: () => Backend) => object;

interface Declared {
  readonly declaration: HashDeclaration | CipherDeclaration;
  readonly backend: () => Backend;
  readonly createOn: (backend: Backend) => object;
}

/** By the object that users hold. */
export const declared = /* @__PURE__ */ new WeakMap<object, Declared>();

/** `T` is the public type of what `create` builds. */
export function declare<T, D extends Declared['declaration']>(
  declaration: D,
  create: Create<D>,
  backend: () => Backend = selection.chosen,
): T {
  const algorithm = create(declaration, backend);
  const createOn = (other: Backend): object => declare(declaration, create, () => other);
  declared.set(algorithm, { declaration, backend, createOn });
  return algorithm as T;
}

export function onBackend<T extends Record<string, object>>(algorithms: T, backend: Backend): T {
  if (backend === selection.chosen()) return algorithms;
  const entries = Object.entries(algorithms).map(([name, algorithm]) => [
    name,
    declared.get(algorithm)?.createOn(backend),
  ]);
  return Object.freeze(Object.fromEntries(entries));
}
