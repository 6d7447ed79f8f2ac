import { noBackendError } from '../errors.js';

export function fillRandom<Bytes extends Uint8Array>(bytes: Bytes): Bytes {
  if (globalThis.crypto?.getRandomValues === undefined) {
    throw noBackendError(
      'brwhash',
      'this runtime has no crypto.getRandomValues (in React Native, import react-native-get-random-values first)',
    );
  }
  // A common stand-in for tests returns a new array, and leaves the given one at zero.
  bytes.set(crypto.getRandomValues(bytes as Uint8Array<ArrayBuffer>));
  return bytes;
}

export const randomBytes = (length: number): Uint8Array<ArrayBuffer> =>
  fillRandom(new Uint8Array(length));
