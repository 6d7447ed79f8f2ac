// The package comes without types.
declare module 'sodium-native' {
  const sodium: { crypto_onetimeauth(tag: Uint8Array, message: Uint8Array, key: Uint8Array): void };
  export default sodium;
}
