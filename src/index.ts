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
  VerifyingAlgorithm,
  VerifyingHasher,
  VerifyingPreparedKey,
  VerifyingVectorHasher,
} from './types.js';
