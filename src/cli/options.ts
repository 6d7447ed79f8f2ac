// The command's options, and its help.

export const HELP = `Usage: brwhash [-a NAME] [--key-file FILE] [--unsealed] [-r] [FILE... | --files0-from FILE]
       brwhash [-a NAME] [--key-file FILE] [--unsealed] --check [--quiet | --status] [LIST...]
       brwhash sign [--key-file FILE] [--context TEXT] [--chunk-size N] [-o FILE [--force]] [FILE]
       brwhash verify [--key-file FILE] [--context TEXT] [-o FILE] [FILE]
       brwhash encrypt [--key-file FILE] [--context TEXT] [--chunk-size N] [-o FILE [--force]] [FILE]
       brwhash decrypt [--key-file FILE]... [--context TEXT] [-o FILE] [FILE]
       brwhash keygen [-a NAME] [-o FILE]
       brwhash info

Prints a tag for each FILE, or checks the files in each LIST against their tags.
With no FILE or LIST, or with -, it reads standard input.
With a key, the output ends with a seal: one more tag, over all the names and tags.
sign turns data into a signed stream, and verify gives back only what is authentic.
encrypt and decrypt do the same, and hide the data. For a passphrase or a public key, use age.
keygen makes a key. info shows the back end, the CPU's features and the algorithms.

  -a, --algorithm NAME  mac by default; sha256, sha384 and sha512 take no key
      --key-file FILE   holds the key in hex or Base64; without it, BRWHASH_KEY does;
                        decrypt takes several, and finds the one that was used
      --unsealed        write no seal, or accept a list that has none or several
  -r, --recursive       walk folders, so that --check also fails on an added file;
                        a link in one counts by its target's name, and is not followed
      --files0-from F   read the files' names from the file F, as find -print0 writes them
  -b, --binary          put * before each name
  -t, --text            put a space there, as by default
      --tag             write lines as BSD does: SHA256 (NAME) = DIGEST
  -z, --zero            end each line with a zero byte, and escape no name
  -c, --check           read lines as this command and sha256sum print them
      --ignore-missing  pass over files that do not exist
      --quiet           print no line for a file that is good
      --status          print no verdicts: the exit status tells
      --strict          fail on a malformed line, as by default
  -w, --warn            report a malformed line, as by default
      --context TEXT    says which data this is; verify or decrypt must be given the same
      --chunk-size N    bytes under one tag, from 1024 to 16777216; 65536 by default
  -o, --output FILE     write to FILE, all or nothing; keygen never replaces a file
      --force           let sign or encrypt replace a file with what comes from a pipe
  -h, --help            print this help
  -V, --version         print the version

Exit status: 0 good, 1 a mismatch, an unreadable file or lost output, 2 wrong use.
Not every algorithm is a MAC: see brwhash info. The code has not been audited.
`;

export const USE_AGE =
  'the key comes from brwhash keygen: for a passphrase or a public key, use age';

export const OPTIONS = {
  algorithm: { type: 'string', short: 'a' },
  'key-file': { type: 'string' },
  unsealed: { type: 'boolean' },
  recursive: { type: 'boolean', short: 'r' },
  'files0-from': { type: 'string' },
  binary: { type: 'boolean', short: 'b' },
  text: { type: 'boolean', short: 't' },
  tag: { type: 'boolean' },
  zero: { type: 'boolean', short: 'z' },
  check: { type: 'boolean', short: 'c' },
  'ignore-missing': { type: 'boolean' },
  quiet: { type: 'boolean' },
  status: { type: 'boolean' },
  strict: { type: 'boolean' },
  warn: { type: 'boolean', short: 'w' },
  context: { type: 'string' },
  'chunk-size': { type: 'string' },
  output: { type: 'string', short: 'o' },
  force: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'V' },
} as const;

export type Option = keyof typeof OPTIONS;
export type Options = {
  [K in Option]?: (typeof OPTIONS)[K]['type'] extends 'string' ? string : true;
};

const KEYED: readonly Option[] = ['algorithm', 'key-file', 'unsealed'];
const WRITING: readonly Option[] = ['binary', 'text', 'tag', 'zero'];
const CHECKING: readonly Option[] = [
  'check',
  'ignore-missing',
  'quiet',
  'status',
  'strict',
  'warn',
];

/** The options that sha256sum has too. */
export const COREUTILS: readonly Option[] = [...WRITING, ...CHECKING, 'help', 'version'];

/** The earlier options that each cancels, as in coreutils. */
export const OVERRIDES: Partial<Record<Option, readonly Option[]>> = {
  binary: ['text'],
  text: ['binary'],
  tag: ['text'],
  quiet: ['status', 'warn'],
  status: ['quiet', 'warn'],
  warn: ['quiet', 'status'],
};

const STREAM_COMMANDS = ['sign', 'verify', 'encrypt', 'decrypt'] as const;
export type StreamCommand = (typeof STREAM_COMMANDS)[number];
type Command = 'sum' | 'check' | StreamCommand | 'keygen' | 'info';

export const isStreamCommand = (word: unknown): word is StreamCommand =>
  STREAM_COMMANDS.some((each) => each === word);

const READING_STREAM: readonly Option[] = ['key-file', 'context', 'output'];
const WRITING_STREAM: readonly Option[] = [...READING_STREAM, 'chunk-size', 'force'];

export const ALLOWED: Readonly<Record<Command, readonly Option[]>> = {
  sum: [...KEYED, ...WRITING, 'recursive', 'files0-from'],
  check: [...KEYED, ...CHECKING],
  sign: WRITING_STREAM,
  verify: READING_STREAM,
  encrypt: WRITING_STREAM,
  decrypt: READING_STREAM,
  keygen: ['algorithm', 'output'],
  info: [],
};
