// The command's arguments, and its help.
import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { parseArgs } from 'node:util';
import { fromUnicode, toBytes, wrongUse } from './output.js';

export const HELP = `Usage: brwhash [-a NAME] [--key-file FILE] [--unsealed] [FILE...]
       brwhash [-a NAME] [--key-file FILE] [--unsealed] --check [--quiet | --status] [LIST...]
       brwhash keygen [-a NAME] [-o FILE]
       brwhash info

Prints a tag for each FILE, or checks the files in each LIST against their tags.
With no FILE or LIST, or with -, it reads standard input.
With a key, the output ends with a seal: one more tag, over all the names and tags.
keygen makes a key. info shows the back end, the CPU's features and the algorithms.

  -a, --algorithm NAME  mac by default; sha256, sha384 and sha512 take no key
      --key-file FILE   holds the key in hex; without it, BRWHASH_KEY does
      --unsealed        write no seal, or accept a list that has none
  -c, --check           read lines as this command and sha256sum print them
      --quiet           print no line for a file that is good
      --status          print no verdicts: the exit status tells
  -o, --output FILE     write the new key to FILE, which must not exist
  -h, --help            print this help
  -V, --version         print the version

Exit status: 0 good, 1 a mismatch, an unreadable file or lost output, 2 wrong use.
Not every algorithm is a MAC: see brwhash info. The code has not been audited.
`;

const OPTIONS = {
  algorithm: { type: 'string', short: 'a' },
  'key-file': { type: 'string' },
  unsealed: { type: 'boolean' },
  check: { type: 'boolean', short: 'c' },
  quiet: { type: 'boolean' },
  status: { type: 'boolean' },
  output: { type: 'string', short: 'o' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'V' },
} as const;

type Option = keyof typeof OPTIONS;
type Options = { [K in Option]?: (typeof OPTIONS)[K]['type'] extends 'string' ? string : true };

const ALLOWED = {
  sum: ['algorithm', 'key-file', 'unsealed'],
  check: ['algorithm', 'key-file', 'unsealed', 'check', 'quiet', 'status'],
  keygen: ['algorithm', 'output'],
  info: [],
} satisfies Record<string, Option[]>;

export interface Request {
  readonly command: keyof typeof ALLOWED | 'help' | 'version';
  readonly options: Options;
  readonly files: readonly string[];
}

/** Node replaces bytes that are not UTF-8. Linux still has them. */
function rawArguments(): string[] {
  const args = process.argv.slice(2);
  if (process.platform !== 'linux' || !args.some((arg) => arg.includes('\ufffd'))) {
    return args.map(fromUnicode);
  }
  return readFileSync('/proc/self/cmdline', 'latin1')
    .split('\0')
    .slice(-args.length - 1, -1);
}

const misuse = (problem: string): Error => wrongUse(`${problem} (see brwhash --help)`);

function entryNamed(name: string): Stats | undefined {
  try {
    return lstatSync(toBytes(name), { throwIfNoEntry: false });
  } catch {
    return undefined; // No file can have this name.
  }
}

const alsoFile = (arg: string): Error =>
  wrongUse(
    `the argument ${arg} is also a file's name: write ./* in place of *, or move that file away`,
  );

/**
 * The shell expands * to names that may start with a dash. So whoever can add a file to a folder
 * could choose the algorithm or the key, or have the file passed over as - or --.
 */
function checkNoneIsFile(args: readonly string[]): void {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const isMisread = (arg: string, index: number): boolean =>
    arg === '--'
      ? args.lastIndexOf(arg) === end
      : arg === '-' || (arg.startsWith('-') && index < end);
  const planted = args.find((arg, index) => isMisread(arg, index) && entryNamed(arg));
  if (planted !== undefined) throw alsoFile(planted);
}

export function readRequest(): Request {
  const args = rawArguments();
  checkNoneIsFile(args);
  // `parseArgs` takes time in the square of its arguments, so it gets no name that is plainly one.
  const isDashed = (index: number): boolean => args[index]?.startsWith('-');
  const places = [...args.keys()].filter((index) => isDashed(index) || isDashed(index - 1));
  // Node's strict mode has wordy errors. These never show an option's value, which may be a key.
  const { values, tokens } = parseArgs({
    args: places.map((index) => args[index]),
    options: OPTIONS,
    strict: false,
    tokens: true,
  });
  const taken = new Set<number>();
  for (const token of tokens) {
    const arg = args[places[token.index]];
    // Node takes a dash in a group of short options for --.
    if (token.kind === 'option-terminator' && arg !== '--') throw misuse('unknown option --');
    if (token.kind !== 'positional') taken.add(places[token.index]);
    if (token.kind === 'option' && token.inlineValue === false) taken.add(places[token.index + 1]);
  }
  const positionals = args.filter((_, index) => !taken.has(index));

  const seen = new Set<string>();
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value } = token;
    if (/^k(ey)?$/.test(name)) {
      throw misuse('other users can see arguments, so the key goes in --key-file or BRWHASH_KEY');
    }
    if (!Object.hasOwn(OPTIONS, name)) throw misuse(`unknown option ${rawName}`);
    if (seen.has(name)) throw misuse(`--${name} is given twice`);
    seen.add(name);
    if (OPTIONS[name as Option].type === 'boolean') {
      if (value !== undefined) throw misuse(`${rawName} takes no value`);
    } else if (!value || (!token.inlineValue && /^-./.test(value))) {
      throw misuse(`${rawName} needs a value`);
    }
  }

  const options = values as Options;
  if (options.help || options.version) {
    return { command: options.help ? 'help' : 'version', options, files: [] };
  }

  // After --, even these words are files.
  const first = args.find((arg, index) => arg === '--' || !taken.has(index));
  const word = options.check ? undefined : first;
  const named = word === 'keygen' || word === 'info';
  const command = named ? word : options.check ? 'check' : 'sum';
  if (named && positionals.length > 1) throw misuse(`${word} takes no file`);
  if (named && !options.output && entryNamed(word)?.isDirectory() === false) throw alsoFile(word);
  for (const name of Object.keys(options) as Option[]) {
    if ((ALLOWED[command] as Option[]).includes(name)) continue;
    const owner = name === 'output' ? 'keygen' : '--check';
    throw misuse(named ? `${word} takes no --${name}` : `--${name} is for ${owner} only`);
  }
  return { command, options, files: positionals.length > 0 ? positionals : ['-'] };
}
