// Deno asks at the terminal for what it has not been given, and an import must not ask.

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
