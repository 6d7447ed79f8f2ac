// Good and damaged streams, for the readers in other languages.
import { fromHex } from 'brwhash';
import { pattern } from '../support/bytes.js';
import { cutInto, joined, through } from '../support/signed.js';

/** Each has its `data`, and `intact`: how much of that a damaged one may give at most. */
export async function streams({ vectors, write, headerLength: H, partsOf, recordOf }) {
  const stored = vectors.map(({ context, header, ...rest }) => {
    const [key, data] = [fromHex(rest.key), pattern(rest.pattern, rest.length)];
    return { key, context, data, stream: joined(partsOf(key, fromHex(header), data, context)) };
  });

  async function written(length, chunkSize) {
    const [key, context, data] = [pattern('lcg', 32, length), 'é 2', pattern('lcg', length)];
    const { bytes } = await through(write(key, { context, chunkSize }), [data]);
    return { key, context, data, stream: bytes };
  }
  const sizes = [[0], [65_536], [200_000], [300 * 1025, 1025], [5, 2 ** 24]];
  const fresh = await Promise.all(sizes.map((each) => written(...each)));

  const good = await written(3072, 1024);
  const [header, ...records] = [
    good.stream.subarray(0, H),
    ...cutInto(good.stream.subarray(H), 1040),
  ];
  const damaged = (stream, intact) => ({ ...good, stream, intact });
  const intactAt = (at) => 1024 * Math.max(0, Math.floor((at - H) / 1040));
  const flipped = (at) => good.stream.map((byte, i) => (i === at ? byte ^ 0x80 : byte));
  const afterHeader = (...offsets) => offsets.map((offset) => H + offset);
  const zeros = new Uint8Array(32);
  const emptyEnd = [header, records[0], recordOf(good.key, header, good.context, 1, [], true)];
  return [
    ...[...stored, ...fresh, good],
    ...[0, 8, 9, 11, 12, ...afterHeader(-1, 0, 1039, 1040, 3119)].map((at) =>
      damaged(flipped(at), intactAt(at)),
    ),
    ...[0, 12, ...afterHeader(-1, 0, 6, 16, 1040, 1046, 2080, 3119)].map((end) =>
      damaged(good.stream.subarray(0, end), intactAt(end)),
    ),
    damaged(joined(emptyEnd), 1024),
    damaged(joined([good.stream, [0]]), 3072),
    damaged(joined([good.stream, records[2]]), 3072),
    damaged(joined([header, records[1], records[0], records[2]]), 0),
    { ...damaged(good.stream, 0), context: 'é 1' },
    { ...damaged(good.stream, 0), key: pattern('ones', 32) },
    { ...damaged(joined(partsOf(zeros, header, good.data, good.context)), 0), key: zeros },
  ];
}
