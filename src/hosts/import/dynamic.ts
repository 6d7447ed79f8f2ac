// `#import` for builds that may run on a Node before 20.16, which has no `getBuiltinModule`.

export function importBuiltin(specifier: string): Promise<unknown> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ specifier);
}
