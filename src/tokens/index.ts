export type { Duration } from '../types/expiry.js';
export { keyring } from './keyring.js';
export type {
  Keyring,
  Purpose,
  SignOptions,
  Verified,
  VerifyOptions,
  VerifyUrlOptions,
} from './types.js';
