// The platform's unpadded Base64url. Node 20 has it only on Buffer, and browsers only on Uint8Array. Hermes
// and the oldest browsers have just `btoa` and `atob`. No export condition tells these hosts apart.
import { noBackendError } from '../../errors.js';
import { toBinaryString } from './binary-string.js';

/** Works on the start of one array. */
export interface Base64url {
  encode(length: number): string;
  /** Returns the count of bytes. For text that `encode` does not return, it may do anything but overrun. */
  decode(digits: string): number;
}

function byBuffer({ buffer }: Uint8Array): Base64url {
  const bytes = globalThis.Buffer.from(buffer);
  return {
    encode: (length) => bytes.toString('base64url', 0, length),
    decode: (digits) => bytes.write(digits, 'base64url'),
  };
}

function byUint8Array(bytes: Uint8Array): Base64url {
  const options = { alphabet: 'base64url', omitPadding: true } as const;
  return {
    encode: (length) => bytes.subarray(0, length).toBase64(options),
    decode: (digits) => bytes.setFromBase64(digits, options).written,
  };
}

function byBinaryString(bytes: Uint8Array): Base64url {
  return {
    encode: (length) =>
      btoa(toBinaryString(bytes.subarray(0, length)))
        .slice(0, Math.ceil((4 * length) / 3))
        .replaceAll('+', '-')
        .replaceAll('/', '_'),
    decode(digits) {
      const binary = atob(digits.replaceAll('-', '+').replaceAll('_', '/'));
      for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
      return binary.length;
    },
  };
}

/** The array must cover its whole buffer. */
export function base64urlOn(bytes: Uint8Array): Base64url {
  // The usual polyfill of Buffer lacks this encoding.
  if (globalThis.Buffer?.isEncoding?.('base64url')) return byBuffer(bytes);
  if ('toBase64' in Uint8Array.prototype) return byUint8Array(bytes);
  if (typeof atob === 'function' && typeof btoa === 'function') return byBinaryString(bytes);
  throw noBackendError('brwhash', 'this runtime has no atob and btoa, which tokens need');
}
