export * from './algorithms.js';
export { fromHex } from './api/from-hex.js';
export { backend } from './engines/choice.js';
export type {
  Algorithm,
  BackendChoice,
  BackendName,
  Bytes,
  Encoding,
  Hasher,
  Kind,
  Message,
  Output,
  PreparedKey,
  Tag,
  VerifyingAlgorithm,
  VerifyingHasher,
  VerifyingPreparedKey,
} from './types.js';
