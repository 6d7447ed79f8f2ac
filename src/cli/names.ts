// --files0-from: names that each end in a zero byte, as from `find -print0`.
import { chunksOf, STANDARD_INPUT } from './files.js';
import { LONGEST_LINE } from './lines.js';
import { causeOf, Failure } from './output.js';

const ADVICE = 'each name must end in a zero byte, as from find -print0';

function* split(file: string): Generator<string[]> {
  let rest = '';
  let count = 0;
  for (const chunk of chunksOf(file)) {
    const text = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString('latin1');
    const names = (rest + text).split('\0');
    rest = names.pop() as string;
    const empty = names.indexOf('');
    yield empty < 0 ? names : names.slice(0, empty);
    if (empty >= 0) throw new Error(`name ${count + empty + 1} is empty`);
    count += names.length;
    if (rest.length > LONGEST_LINE) throw new Error(`name ${count + 1} is too long: ${ADVICE}`);
  }
  if (/[\n\r]/.test(rest)) throw new Error(`it holds lines, but ${ADVICE}`);
  if (rest !== '') yield [rest];
  else if (count === 0) throw new Error('it names no file');
}

/** Yields the names of one read at a time. Each names a file: here `-` is not standard input. */
export function* namesIn(file: string): Generator<string[]> {
  try {
    for (const names of split(file))
      yield names.map((name) => (name === STANDARD_INPUT ? './-' : name));
  } catch (error) {
    throw new Failure(`--files0-from ${file}: ${causeOf(error)}`, 1);
  }
}
