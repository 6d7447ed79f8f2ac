export { chunks } from './detached-tags.js';
export { decryptStream, encryptStream, openEncrypted } from './encrypted.js';
export { openSigned, signStream, verifyStream } from './signed.js';
export type {
  Chunks,
  ChunksOptions,
  RangeReader,
  SignedFile,
  SignStreamOptions,
  StreamOptions,
  VerifiedFile,
} from './types.js';
