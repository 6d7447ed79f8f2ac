// `#folder` for ES modules.

/** The folder of the running file, if the runtime tells. */
export const runningFolder = (): string | undefined => import.meta.dirname;
