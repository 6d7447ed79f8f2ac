export { chunks } from './detached-tags.js';
export { openSigned } from './open.js';
export { signStream } from './sign.js';
export type {
  Chunks,
  ChunksOptions,
  RangeReader,
  SignedFile,
  SignStreamOptions,
  StreamOptions,
  VerifiedFile,
} from './types.js';
export { verifyStream } from './verify.js';
