// `brwhash encrypt` and `decrypt` against age, from a file to a new file and from a pipe to a pipe.
import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { promisify } from 'node:util';
import type { Bytes, Entry } from '../peer.js';
import { STEPS, type Step } from './ciphers.js';
import { COMMAND } from './command.js';
import { fileOf, newFolder } from './folder.js';
import { asBytes, oncePerMessage, type Task } from './task.js';

/** Lines of shell. `keygen` writes the file `key`. */
type Commands = Record<Step | 'keygen', string>;

const OURS = '"$NODE" "$COMMAND"';
const COMMANDS: Record<'brwhash' | 'age', Commands> = {
  brwhash: {
    keygen: `${OURS} keygen -o key`,
    encrypt: `${OURS} encrypt --key-file key`,
    decrypt: `${OURS} decrypt --key-file key`,
  },
  age: { keygen: 'age-keygen -o key', encrypt: 'age -e -i key', decrypt: 'age -d -i key' },
};

/** Each script prints the size of the output. */
const ENDS = {
  pipe: ['between pipes', (command: string) => `cat "$1" | ${command} | wc -c`],
  file: ['from file to file', (command: string) => `${command} -o out "$1"; wc -c < out`],
  // Our command waits until its file is on the disk, and age does not.
  synced: ['and then sync', (command: string) => `${command} -o out "$1"; sync out; wc -c < out`],
} as const;

function entryOf(program: keyof typeof COMMANDS, step: Step, ends: keyof typeof ENDS): Entry {
  const [words, scriptOf] = ENDS[ends];
  const commands = COMMANDS[program];
  return {
    algorithm: 'chacha20poly1305',
    call: `${program} ${step}, ${words}`,
    reference: () => asBytes(0),
    async start() {
      const cwd = newFolder();
      const env = { ...process.env, NODE: process.execPath, COMMAND };
      const shell = async (script: string, ...args: string[]): Promise<string> =>
        (await promisify(execFile)('sh', ['-ec', script, 'sh', ...args], { cwd, env })).stdout;
      await shell(commands.keygen);
      const endsOf = oncePerMessage(async (message: Bytes) => {
        const files = [fileOf(message), `${cwd}/${message.length}`];
        const roundTrip = `${commands.encrypt} -o "$2" "$1"; ${commands.decrypt} "$2" | cmp - "$1"`;
        await shell(roundTrip, ...files);
        return step === 'encrypt' ? files : files.reverse();
      });
      const script = `${scriptOf(commands[step])}; rm -f out`;
      return async (message) => {
        const [input, output] = await endsOf(message);
        return asBytes(Number(await shell(script, input)) - statSync(output).size);
      };
    },
  };
}

export const ENCRYPTING_COMMAND_TASKS: readonly Task[] = STEPS.flatMap((step) =>
  (['file', 'pipe'] as const).map((ends) => ({
    name: `command-${step}-${ends}`,
    sizes: [2 ** 30],
    ours: entryOf('brwhash', step, ends),
    peers: (ends === 'file' ? (['file', 'synced'] as const) : [ends]).map((each) => ({
      library: each === 'synced' ? 'age and sync' : 'age',
      version: null,
      ...entryOf('age', step, each),
    })),
  })),
);
