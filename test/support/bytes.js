const PAIRS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function hex(bytes) {
  let text = '';
  for (let i = 0; i < bytes.length; i++) text += PAIRS[bytes[i]];
  return text;
}

export function utf8(text) {
  return new TextEncoder().encode(text);
}

/** The patterns of test/vectors/README.md. Another seed gives other `lcg` bytes. */
export function pattern(name, length, seed = length) {
  const bytes = new Uint8Array(length);
  if (name === 'ones') bytes.fill(0xff);
  else if (name === 'count') for (let i = 0; i < length; i++) bytes[i] = i % 251;
  else if (name === 'lcg') {
    for (let i = 0, x = seed; i < length; i++) {
      x = (Math.imul(x, 1664525) + 1013904223) | 0;
      bytes[i] = x >>> 24;
    }
  } else if (name !== 'zeros') throw new Error(`There is no pattern named ${name}`);
  return bytes;
}

/** Detaches the buffer behind a value, and returns the value. */
export function detached(value) {
  const buffer = value.buffer ?? value;
  structuredClone(buffer, { transfer: [buffer] });
  return value;
}

const runs = new Map();

/** The message of a case of test/vectors. Cases share their patterns' bytes, so never write to it. */
export function messageOf(item, fromHex) {
  if (item.message !== undefined) return fromHex(item.message);
  const run = (length) => {
    const name = `${item.pattern} ${length}`;
    if (!runs.has(name)) runs.set(name, pattern(item.pattern, length));
    return runs.get(name);
  };
  return item.parts?.map(run) ?? run(item.length);
}
