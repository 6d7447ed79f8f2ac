export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function utf8(text) {
  return new TextEncoder().encode(text);
}

/** The patterns of test/vectors/README.md. Another seed gives other `lcg` bytes. */
export function pattern(name, length, seed = length) {
  let x = seed;
  const byteAt = {
    zeros: () => 0,
    ones: () => 0xff,
    count: (i) => i % 251,
    lcg: () => {
      x = (Math.imul(x, 1664525) + 1013904223) >>> 0;
      return x >>> 24;
    },
  }[name];
  return new Uint8Array(length).map((_, i) => byteAt(i));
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
