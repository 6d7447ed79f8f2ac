import { isGranted } from './permission.js';

/** Empty if it is unset, or if the runtime has no environment or denies access to it. */
export function environmentVariable(variable: string): string {
  try {
    if (!isGranted({ name: 'env', variable })) return '';
    return globalThis.process?.env?.[variable]?.trim() ?? '';
  } catch {
    return '';
  }
}
