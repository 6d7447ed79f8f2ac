// These packages come without types.
declare module 'sodium-native' {
  type Keyed = (output: Uint8Array, message: Uint8Array, key: Uint8Array) => void;
  const sodium: Record<`crypto_${'onetimeauth' | 'shorthash' | `hash_sha${256 | 512}`}`, Keyed> &
    Record<
      `crypto_aead_${'' | 'x'}chacha20poly1305_ietf_${'en' | 'de'}crypt`,
      (...args: (Uint8Array | null)[]) => void
    > &
    Record<
      'randombytes_buf' | `crypto_secretbox_${'' | 'open_'}easy`,
      (...args: Uint8Array[]) => boolean
    >;
  export default sodium;
}

declare module 'siphash24' {
  export default function siphash24(
    message: Uint8Array,
    key: Uint8Array,
    output: Uint8Array,
  ): Uint8Array;
}

declare module 'cookie-signature' {
  export function sign(value: string, secret: object): string;
  export function unsign(token: string, secret: object): string | false;
}
