// Reads check lists and key files as editors and shells save them.
import { chunksOf } from './files.js';
import { flush, fromUnicode } from './output.js';

/** No path is this long, even escaped. It stops a file that is not text from filling memory. */
export const LONGEST_LINE = 2 ** 18;

const UTF_16: Readonly<Record<string, string | undefined>> = { fffe: 'utf-16le', feff: 'utf-16be' };

export interface Line {
  readonly number: number;
  readonly text: string;
}

/** UTF-16 is detected by its byte order mark and converted to UTF-8. Other bytes stay as they are. */
function* textOf(name: string): Generator<string> {
  let decoder: TextDecoder | null | undefined;
  for (const chunk of chunksOf(name)) {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    if (decoder === undefined) {
      const encoding = UTF_16[bytes.toString('hex', 0, 2)];
      decoder = encoding ? new TextDecoder(encoding) : null;
    }
    yield decoder ? fromUnicode(decoder.decode(bytes, { stream: true })) : bytes.toString('latin1');
    // Print what is buffered, because the next read may block.
    flush();
  }
  yield `${fromUnicode(decoder?.decode() ?? '')}\n`;
}

/**
 * Yields the lines of one read at a time, without their indentation and line ends. It skips blank
 * lines, and comments unless `isKept` accepts them.
 */
export function* linesOf(name: string, isKept?: (comment: string) => boolean): Generator<Line[]> {
  let number = 0;
  let rest = '';
  let end: string | RegExp | undefined;
  for (const piece of textOf(name)) {
    // If the first piece has an LF, a CR within a line is part of a name.
    end ??= piece.includes('\n') ? '\n' : /\r\n?|\n/;
    const lines = (rest + piece).split(end);
    rest = lines.pop() as string;
    const kept: Line[] = [];
    for (const line of lines) {
      number++;
      if (line === '') continue;
      // Concatenated files may have a byte order mark in the middle.
      const text = line.replace(/^(\xef\xbb\xbf)?[ \t]*/, '').replace(/\r$/, '');
      if (text.startsWith('#') ? isKept?.(text) : text !== '') kept.push({ number, text });
    }
    yield kept;
    if (rest.length > LONGEST_LINE) throw new Error(`line ${number + 1} is too long to be text`);
  }
}
