// Turns the suite's random message into what people pass: JSON, a URL, fields, pieces. Each has as
// many bytes of UTF-8 as the message.
import type { Bytes } from '../peer.js';

export interface Input<T> {
  /** Ends the task's name. */
  readonly suffix: string;
  /** For people to read. */
  readonly label: string;
  readonly from: (message: Bytes) => T;
}

const encoder = new TextEncoder();

export const utf8Of = (data: string | Bytes): Bytes =>
  typeof data === 'string' ? encoder.encode(data) : data;

/** A copy in one piece, like a string from a request. Concatenation leaves a rope. */
export const flat = (text: string): string => JSON.parse(JSON.stringify(text));

const LETTERS = [...'abcdefghijklmnopqrstuvwxyzABCDEFGH0123456789'];
const WORDS = [...LETTERS, ...'    ,:'];
/** Characters of one, two, three and four bytes. */
const NON_LATIN = [...'   7абвгдежзиклмнопрстαβγδ日本語中文字한국어😀🎉'];

/** Lets each byte of `random` choose a character, and fills what is left with dashes. */
function spelled(random: Bytes, alphabet: readonly string[], [head, tail] = ['', '']): string {
  const widths = alphabet.map((character) => utf8Of(character).length);
  const characters: string[] = [];
  let left = random.length - utf8Of(head + tail).length;
  if (left < 0) return spelled(random, alphabet);
  for (const byte of random) {
    const i = byte % alphabet.length;
    if (widths[i] > left) break;
    characters.push(alphabet[i]);
    left -= widths[i];
  }
  return flat(head + characters.join('') + '-'.repeat(left) + tail);
}

const json = (suffix: string, label: string, alphabet: string[], start = ''): Input<string> => ({
  suffix,
  label,
  from: (message) => spelled(message, alphabet, [`{"a":"${start}`, '"}']),
});

export const BYTES: Input<Bytes> = { suffix: '', label: 'bytes', from: (message) => message };
export const ASCII = json('', 'ASCII', WORDS);
// Engines store this one in a byte a character, though it is not its own UTF-8.
export const ACCENT = json('-accent', 'text with one ë', WORDS, 'Zoë ');
export const EMOJI = json('-emoji', 'non-Latin text', NON_LATIN, '😀');
export const TEXTS = [ASCII, ACCENT, EMOJI];

/** A link with a parameter for each 40 bytes, in no order. It needs at least 40 bytes. */
export const LINK: Input<string> = {
  suffix: '',
  label: 'a URL',
  from(message) {
    const [path, ...values] = piecesOf(BYTES, 40).from(message);
    const query = values.map((value, i) => {
      const name = `${i === 0 ? '?' : '&'}${LETTERS[value[0] % 26]}${i}=`;
      return spelled(value, LETTERS, [name, '']);
    });
    return flat(spelled(path, LETTERS, ['https://example.com/files/', '.pdf']) + query.join(''));
  },
};

export const piecesOf = <T>(input: Input<T>, length: number): Input<T[]> => ({
  suffix: input.suffix,
  label: `${input.label}, ${length} B at a time`,
  from: (message) =>
    Array.from({ length: Math.ceil(message.length / length) }, (_, i) =>
      input.from(message.subarray(i * length, (i + 1) * length)),
    ),
});

export type Claims = Record<string, string>;

/** An object with a claim for each 50 bytes of its JSON. */
export const claimsOf = (input: Input<string>): Input<Claims> => ({
  suffix: input.suffix,
  label: `claims in ${input.label}`,
  from(message) {
    const members = piecesOf(input, 50)
      .from(message)
      .filter((json) => json.startsWith('{'))
      .map((json, i) => `"a${i}${json.slice(3, -1)}`);
    return JSON.parse(`{${members}}`);
  },
});

/** Three fields, in the proportions of a method, a path and a body. */
export const fieldsOf = <T>(input: Input<T>): Input<T[]> => ({
  suffix: input.suffix,
  label: `three fields of ${input.label}`,
  from(message) {
    const ends = [0, 0.04, 0.3, 1].map((share) => Math.round(share * message.length));
    return [1, 2, 3].map((i) => input.from(message.subarray(ends[i - 1], ends[i])));
  },
});
