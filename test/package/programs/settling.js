// Hashes that need the event loop to turn, and one that waits for a source to close.
import { hmacSha256, mac } from 'brwhash';

export async function settling() {
  const key = new Uint8Array(32).fill(1);
  const isRight = async (source, bytes = source) =>
    (await mac.async(key, source, { output: 'hex' })) === mac(key, bytes, 'hex');
  const long = new Uint8Array(2 ** 25);
  const controller = new AbortController();
  async function* stalled() {
    try {
      yield 'first';
    } finally {
      await new Promise(() => {});
    }
  }
  const options = { signal: controller.signal, onProgress: () => controller.abort('the reason') };
  return {
    short: await isRight('hello'),
    long: await isRight(long),
    chunks: await isRight(Array(2000).fill('a'), 'a'.repeat(2000)),
    blob: await isRight(new Blob([long.subarray(0, 3e6)]), long.subarray(0, 3e6)),
    aborted: await mac.async(key, stalled(), options).catch(String),
  };
}

/** Whether the ways that may hand a message to the platform agree with a hasher, which never does. */
export async function longHmacs() {
  const bytes = new Uint8Array(100_000);
  const tag = hmacSha256.create('key').update(bytes).digest();
  return hmacSha256.verify('key', bytes, tag) && hmacSha256.verifyAsync('key', [bytes], tag);
}
