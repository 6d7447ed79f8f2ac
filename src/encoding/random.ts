import { noBackendError } from '../errors.js';

export function randomBytes(length: number): Uint8Array<ArrayBuffer> {
  if (globalThis.crypto?.getRandomValues === undefined) {
    throw noBackendError(
      'brwhash',
      'this runtime has no crypto.getRandomValues (in React Native, import react-native-get-random-values first)',
    );
  }
  return crypto.getRandomValues(new Uint8Array(length));
}
