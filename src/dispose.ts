/**
 * The method that `using` calls. Where a runtime lacks the symbol, esbuild, Babel and SWC look for
 * this registered one.
 */
export const DISPOSE: typeof Symbol.dispose =
  Symbol.dispose ?? (Symbol.for('Symbol.dispose') as typeof Symbol.dispose);
