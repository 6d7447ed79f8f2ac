// `#folder` for ES modules.

/**
 * The folder of the running file, if the runtime tells. Without the `?.`, Vite warns when it bundles a
 * worker, and Bun's bundler writes the build machine's folder into a CommonJS bundle.
 */
export const runningFolder = (): string | undefined => import.meta?.dirname;
