export { keyring } from './keyring.js';
export type {
  Duration,
  Keyring,
  Purpose,
  SignOptions,
  Verified,
  VerifyOptions,
  VerifyUrlOptions,
} from './types.js';
