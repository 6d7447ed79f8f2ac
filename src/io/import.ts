/** For a Node that has no getBuiltinModule, which came in 20.16. */
export function importBuiltin(specifier: string): Promise<unknown> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ specifier);
}
