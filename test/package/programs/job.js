// The main job, for every runtime and bundler. It is also compiled as strict TypeScript.
import { backend, mac } from 'brwhash';

export const key = new Uint8Array(32).map((_, i) => i);

export async function job() {
  // Longer than the window through which Wasm takes its input.
  const message = new Uint8Array(200_003).map((_, i) => i % 251);
  const hasher = mac.create(key).update(message.subarray(0, 77)).update(message.subarray(77));
  // Made at run time, since minifiers undo escapes and some of the pages name no charset.
  const text = String.fromCodePoint(...Uint32Array.of(0x41, 0xfc, 0x20ac, 0x1f511)).repeat(9);
  const secret = mac.generateKey();
  const tag = mac(secret, 'pay 10', 'base64url');
  return {
    backend: backend().name,
    text: mac(key, text, 'hex'),
    whole: mac(key, message, 'hex'),
    streamed: hasher.digest('hex'),
    blob: await mac.async(key, new Blob([message]), { output: 'hex' }),
    accepted: mac.verify(secret, 'pay 10', tag, 'base64url'),
    tampered: mac.verify(secret, 'pay 90', tag, 'base64url'),
  };
}
