// Reads the command's arguments.
import { parseArgs } from 'node:util';
import { entryNamed } from './files.js';
import { givenArguments } from './launched.js';
import {
  ALLOWED,
  COREUTILS,
  isStreamCommand,
  OPTIONS,
  type Option,
  type Options,
  OVERRIDES,
  USE_AGE,
} from './options.js';
import { usageError } from './output.js';

export interface Request {
  readonly command: keyof typeof ALLOWED | 'help' | 'version';
  readonly options: Options;
  readonly files: readonly string[];
  /** Each --key-file. Only `decrypt` may have more than one. */
  readonly keyFiles: readonly string[];
}

const misuse = (problem: string): Error => usageError(`${problem} (see brwhash --help)`);

const ambiguousArgument = (arg: string): Error =>
  usageError(
    `the argument ${arg} is also a file's name: write ./* in place of *, or move that file away`,
  );

/**
 * The shell expands * to names that may start with a dash. So whoever can add a file to a folder
 * could choose the algorithm or the key, or hide a file from the command by naming it - or --.
 */
function checkNoneIsFile(args: readonly string[]): void {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const isMisread = (arg: string, index: number): boolean =>
    arg === '--'
      ? args.lastIndexOf(arg) === end
      : arg === '-' || (arg.startsWith('-') && index < end);
  const ambiguous = args.find((arg, index) => isMisread(arg, index) && entryNamed(arg));
  if (ambiguous !== undefined) throw ambiguousArgument(ambiguous);
}

const AGE_OPTIONS = /^([piR]|pass(word|phrase)?|recipients?(-file)?|identity)$/;

interface Token {
  readonly name: string;
  readonly rawName: string;
  readonly value: string | undefined;
  readonly inlineValue: boolean | undefined;
}

/** As in coreutils, any unambiguous prefix of one of its options is accepted. */
function optionNamed({ name, rawName }: Token): Option {
  if (/^k(ey)?$/.test(name)) {
    throw misuse('other users can see arguments, so the key goes in --key-file or BRWHASH_KEY');
  }
  if (Object.hasOwn(OPTIONS, name)) return name as Option;
  const matches = rawName.startsWith('--') ? COREUTILS.filter((each) => each.startsWith(name)) : [];
  if (matches.length === 1) return matches[0];
  throw misuse(
    matches.length > 1
      ? `${rawName} could be --${matches.join(' or --')}`
      : `unknown option ${rawName}`,
  );
}

function optionsOf(tokens: readonly Token[]): Options {
  const options: Record<string, string | true> = {};
  for (const token of tokens) {
    const { rawName, value } = token;
    const name = optionNamed(token);
    if (OPTIONS[name].type === 'boolean') {
      if (value !== undefined) throw misuse(`${rawName} takes no value`);
    } else if (name in options && name !== 'key-file') {
      throw misuse(`--${name} is given twice`);
    } else if (!value || (!token.inlineValue && /^-./.test(value))) {
      throw misuse(`${rawName} needs a value`);
    }
    for (const earlier of OVERRIDES[name] ?? []) delete options[earlier];
    options[name] = value ?? true;
  }
  return options;
}

function checkAllowed(command: keyof typeof ALLOWED, options: Options): void {
  for (const name of Object.keys(options) as Option[]) {
    if (ALLOWED[command].includes(name)) continue;
    // In age, -r names a recipient.
    if (name === 'recursive' && command === 'encrypt') {
      throw misuse(`encrypt takes no -r: it reads one file, and ${USE_AGE}`);
    }
    const displayName = (each: string): string => (each === 'check' ? '--check' : each);
    if (command !== 'sum') throw misuse(`${displayName(command)} takes no --${name}`);
    const owners = Object.entries(ALLOWED).filter(([, names]) => names.includes(name));
    throw misuse(`--${name} is for ${owners.map(([owner]) => displayName(owner)).join(', ')} only`);
  }
  if (options.tag && options.text) throw misuse('--tag takes no --text');
}

export function readRequest(): Request {
  const args = givenArguments();
  checkNoneIsFile(args);
  // `parseArgs` takes quadratic time, so it is given only the arguments that may be options or values.
  const isDashed = (index: number): boolean => args[index]?.startsWith('-');
  const indices = [...args.keys()].filter((index) => isDashed(index) || isDashed(index - 1));
  // Node's strict mode has wordy errors. Ours never show an option's value, which may be a key.
  const { tokens } = parseArgs({
    args: indices.map((index) => args[index]),
    options: OPTIONS,
    strict: false,
    tokens: true,
  });
  const taken = new Set<number>();
  for (const token of tokens) {
    const arg = args[indices[token.index]];
    // Node mistakes a dash in a group of short options for --.
    if (token.kind === 'option-terminator' && arg !== '--') throw misuse('unknown option --');
    if (token.kind !== 'positional') taken.add(indices[token.index]);
    if (token.kind === 'option' && token.inlineValue === false) taken.add(indices[token.index + 1]);
  }
  const positionals = args.filter((_, index) => !taken.has(index));

  const given = tokens.filter((token) => token.kind === 'option');
  const isOfAge = ({ name }: Token): boolean => AGE_OPTIONS.test(name);
  if (/^(en|de)crypt$/.test(positionals[0]) && given.some(isOfAge)) throw misuse(USE_AGE);
  const options = optionsOf(given);
  const keyFiles = given.flatMap(({ name, value = '' }) => (name === 'key-file' ? [value] : []));
  if (options.help || options.version) {
    return { command: options.help ? 'help' : 'version', options, files: [], keyFiles };
  }

  // After --, even these words are files.
  const first = args.find((arg, index) => arg === '--' || !taken.has(index));
  const isFile = first !== undefined && (options.check || options.recursive) && entryNamed(first);
  const word = isFile ? undefined : first;
  const streams = isStreamCommand(word);
  const named = streams || word === 'keygen' || word === 'info';
  const command = named ? word : options.check ? 'check' : 'sum';
  const files = named ? positionals.slice(1) : positionals;
  if (named && !options.output && entryNamed(word)?.isDirectory() === false)
    throw ambiguousArgument(word);
  checkAllowed(command, options);
  if (named && files.length > (streams ? 1 : 0)) {
    throw misuse(`${word} takes ${streams ? 'one file, and -o names its output' : 'no file'}`);
  }
  if (keyFiles.length > 1 && command !== 'decrypt') throw misuse('--key-file is given twice');
  if (options['files0-from'] !== undefined) {
    if (files.length > 0) throw misuse('--files0-from takes the place of files as arguments');
    return { command, options, files, keyFiles };
  }
  if (options.recursive && files.length === 0) throw misuse('-r needs a folder, such as .');
  return { command, options, files: files.length > 0 ? files : ['-'], keyFiles };
}
