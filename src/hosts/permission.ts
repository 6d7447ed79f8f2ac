// Deno prompts at the terminal for a permission that it lacks. Importing must not prompt, so it checks first.

interface Permission {
  readonly name: 'env' | 'ffi' | 'read';
  readonly variable?: string;
  readonly path?: string;
}

interface WithDeno {
  readonly Deno?: { permissions: { querySync(permission: Permission): { state: string } } };
}

export function isGranted(permission: Permission): boolean {
  const { Deno } = globalThis as WithDeno;
  return Deno === undefined || Deno.permissions.querySync(permission).state === 'granted';
}
