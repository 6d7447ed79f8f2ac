export type { BackendChoice, BackendName } from './backend.js';
export type {
  AlgorithmInfo,
  Bytes,
  Encoding,
  Keys,
  Kind,
  Message,
  Named,
  Output,
  Parts,
  Tag,
} from './common.js';
export type {
  Algorithm,
  DecimationOptions,
  PreparedKey,
  PrimeFieldHash,
  UnkeyedHash,
  VectorHash,
  VerifyingAlgorithm,
  VerifyingPreparedKey,
} from './hash.js';
export type {
  FieldsHasher,
  Hasher,
  OneTimeHasher,
  SavingHasher,
  VectorHasher,
  VerifyingHasher,
  VerifyingVectorHasher,
} from './hasher.js';
export type { Hkdf, HkdfOptions } from './hkdf.js';
export type {
  FieldsMac,
  Hmac,
  NonceMac,
  OneTimeMac,
  PreparedFieldsMac,
  PreparedNonceMac,
  TruncatedHmac,
  VectorNonceMac,
} from './mac.js';
export type { Digests } from './overloads.js';
export type { AsyncOptions, BlobLike, Source, UrlLike, VerifyAsyncOptions } from './source.js';
