/** Data is not authentic. It never says whether the key, the data or the tag was wrong. */
export class VerificationError extends Error {
  override readonly name: 'VerificationError' = 'VerificationError';
}
