export { algorithms } from './algorithms/all.js';
export * from './algorithms/chacha20poly1305.js';
export * from './algorithms/decbrwhash.js';
export * from './algorithms/hash2l.js';
export * from './algorithms/highwayhash.js';
export * from './algorithms/hkdf.js';
export * from './algorithms/hmac.js';
export * from './algorithms/mac.js';
export * from './algorithms/mac-fields.js';
export * from './algorithms/poly.js';
export * from './algorithms/sha2.js';
export * from './algorithms/siphash.js';
export * from './algorithms/wegman-carter.js';
export { backend } from './api/backend.js';
export { fromBase64 } from './encoding/base64.js';
export { fromHex } from './encoding/hex.js';
export { VerificationError } from './errors.js';
export type {
  Cipher,
  CipherOptions,
  PreparedCipher,
  PreparedSealingCipher,
  SealingCipher,
  SealOptions,
} from './types/cipher.js';
export type {
  Algorithm,
  AsyncOptions,
  BackendChoice,
  BackendName,
  Bytes,
  DecimationOptions,
  Encoding,
  FieldsHasher,
  FieldsMac,
  Hasher,
  Hkdf,
  HkdfOptions,
  Hmac,
  Kind,
  Message,
  NonceMac,
  OneTimeHasher,
  OneTimeMac,
  Output,
  Parts,
  PreparedFieldsMac,
  PreparedKey,
  PreparedNonceMac,
  PrimeFieldHash,
  SavingHasher,
  Source,
  Tag,
  TruncatedHmac,
  UnkeyedHash,
  VectorHash,
  VectorHasher,
  VectorNonceMac,
  VerifyAsyncOptions,
  VerifyingAlgorithm,
  VerifyingHasher,
  VerifyingPreparedKey,
  VerifyingVectorHasher,
} from './types/index.js';
