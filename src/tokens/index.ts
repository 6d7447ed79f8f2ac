export { keyring } from './keyring.js';
export type { Keyring, Purpose, SignOptions, Verified, VerifyOptions } from './types.js';
