export * from './algorithms.js';
export { fromHex } from './api/from-hex.js';
export { wegmanCarter } from './api/wegman-carter.js';
export { decbrwhash } from './decbrwhash.js';
export { backend } from './engines/choice.js';
export type {
  Algorithm,
  AsyncOptions,
  BackendChoice,
  BackendName,
  Bytes,
  DecimationOptions,
  Encoding,
  Hasher,
  Hmac,
  Kind,
  Message,
  NonceMac,
  OneTimeHasher,
  OneTimeMac,
  Output,
  Parts,
  PreparedKey,
  PreparedNonceMac,
  PrimeFieldHash,
  Source,
  Tag,
  UnkeyedHash,
  VectorHash,
  VectorHasher,
  VectorNonceMac,
  VerifyAsyncOptions,
  VerifyingAlgorithm,
  VerifyingHasher,
  VerifyingPreparedKey,
  VerifyingVectorHasher,
} from './types.js';
export { VerificationError } from './verification-error.js';
