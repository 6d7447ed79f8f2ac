// The sources that every runtime has, each in its own way. Gives the names of those that go wrong.
import { mac } from 'brwhash';

const key = new Uint8Array(32).fill(1);
export const bytes = new Uint8Array(2_500_000).map((_, i) => i % 251);

/** Each case is a source's maker, and the bytes that it must stand for or the error's pattern. */
export async function wrongAmong(cases) {
  const wrong = [];
  for (const [name, [make, expected, options]] of Object.entries(cases)) {
    const result = await mac.async(key, await make(), { output: 'hex', ...options }).catch(String);
    const isRight =
      expected instanceof RegExp ? expected.test(result) : result === mac(key, expected, 'hex');
    if (!isRight) wrong.push(`${name}: ${result}`);
  }
  return wrong;
}

const STREAMS = {
  body: () => new Response(bytes).body,
  blob: () => new Blob([bytes]).stream(),
  piped: () => new Blob([bytes]).stream().pipeThrough(new TransformStream()),
  own: () =>
    new ReadableStream({
      start(controller) {
        for (const piece of [bytes.slice(0, 9), bytes.slice(9)]) controller.enqueue(piece);
        controller.close();
      },
    }),
};

const USES = {
  fresh() {},
  hashed: (stream) => mac.async(key, stream),
  cancelled: (stream) => stream.cancel(),
  async begun(stream) {
    const reader = stream.getReader();
    await reader.read();
    reader.releaseLock();
  },
};

export function webSources() {
  const cases = {
    'a Blob of parts': [() => new Blob([bytes.slice(0, 9), '', new Blob([bytes.slice(9)])]), bytes],
    'an empty Blob': [() => new Blob([]), ''],
    'a slice': [() => new Blob([bytes]).slice(7, 2_000_000), bytes.slice(7, 2_000_000)],
    'an empty slice': [() => new Blob([bytes]).slice(7, 7), ''],
  };
  for (const [kind, make] of Object.entries(STREAMS)) {
    for (const [state, use] of Object.entries(USES)) {
      const used = async () => {
        const stream = make();
        await use(stream);
        return stream;
      };
      cases[`${kind}, ${state}`] = [
        used,
        state === 'fresh' ? bytes : /already been read|is locked/,
      ];
    }
  }
  return wrongAmong(cases);
}
