// The addon's slot, for tests that call it directly. As in native/slot.h.
export const WINDOW_SIZE = 65536;
export const KEY_SIZE = 4096;
export const LENGTHS_AT = 65536;
export const REQUEST_AT = LENGTHS_AT + 4096;
const KEY_AT = REQUEST_AT + 64;
export const WINDOW_AT = KEY_AT + KEY_SIZE;
export const SLOT_SIZE = WINDOW_AT + WINDOW_SIZE + 32;

/** Fills in a request. With no `key`, it is for a prepared one. Returns the slot. */
export function writeRequest(request, slot = new ArrayBuffer(SLOT_SIZE)) {
  const { key, keyLength = key?.length ?? 0, length = 0, lengths = [], encoding = 0 } = request;
  const { aadLength = 0, decrypts = false, carriesNonce = false } = request;
  const numbers = [keyLength, key ? 0 : 1, length, encoding, aadLength, decrypts, carriesNonce];
  new Uint32Array(slot, REQUEST_AT).set(numbers);
  new Uint32Array(slot, LENGTHS_AT).set(lengths);
  new Uint8Array(slot, KEY_AT).set(key ?? []);
  return slot;
}
