// The same for files, pipes and Node's streams. The process must then end by itself.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { signedStreams } from './signed-streams.js';
import { bytes, webSources, wrongAmong } from './web-sources.js';

const openBlob = globalThis.Bun?.file ?? fs.openAsBlob;

const isOldBun = globalThis.Bun?.semver.order(globalThis.Bun.version, '1.5.0') < 0;

function file(name = 'file') {
  fs.writeFileSync(name, bytes);
  return name;
}

function pipe(name, script) {
  execFileSync('mkfifo', [name]);
  // Bun 1.2 can miss a writer's exit, and would then wait for it for ever.
  if (script) spawn('sh', ['-c', `sleep 0.1; ${script} > ${name}`], { stdio: 'ignore' }).unref();
  return pathToFileURL(name);
}

/** Times out shortly after the hash has read it. */
const soon = {
  get signal() {
    return AbortSignal.timeout(50);
  },
};

function* endless() {
  for (;;) yield 'more';
}

const cases = {
  url: [() => pathToFileURL(file()), bytes],
  stream: [() => fs.createReadStream(file()), bytes],
  'a stream that decodes': [() => fs.createReadStream(file(), 'utf8'), /decodes/],
  'a stream that was begun': [
    async () => {
      const stream = fs.createReadStream(file());
      await new Promise((resolve) => stream.once('data', () => resolve(stream.pause())));
      return stream;
    },
    /already been read/,
  ],
  'a file that shrinks': [
    () => pathToFileURL(file('cut')),
    /changed while it was being read/,
    { onProgress: () => fs.truncateSync('cut', 9) },
  ],
  'its stream': [
    () => fs.createReadStream(file('cut')),
    /changed while it was being read/,
    { onProgress: () => fs.truncateSync('cut', 9) },
  ],
  'a pipe': [() => pipe('full', `cat ${file()}`), bytes],
  'an empty pipe': [() => pipe('empty', ':'), ''],
  'endless chunks': [endless, /TimeoutError/, soon],
  // More of them than Node has threads for files.
  ...Object.fromEntries(
    [1, 2, 3, 4, 5].map((n) => [
      `a pipe with no writer ${n}`,
      [() => pipe(`idle${n}`), /TimeoutError/, soon],
    ]),
  ),
  'a file after those': [() => pathToFileURL(file()), bytes],
  ...(openBlob && {
    "a file's Blob": [() => openBlob(file()), bytes],
    'a slice of it': [async () => (await openBlob(file())).slice(7, 99), bytes.slice(7, 99)],
    'a stream of it': [async () => (await openBlob(file())).stream(), bytes],
  }),
  ...(globalThis.Bun && {
    'a missing Bun.file': [() => openBlob('absent'), /ENOENT/],
    'one whose size was asked for': [
      () => [openBlob('absent')].find(({ size }) => size === 0),
      /ENOENT/,
    ],
    'a Bun.file of no size': [() => openBlob('/proc/version'), fs.readFileSync('/proc/version')],
    'one that was written after it was found missing': [
      async () => {
        const blob = openBlob('late');
        if (!(await blob.exists())) file('late');
        return blob;
      },
      isOldBun ? /call Bun.file again/ : bytes,
    ],
    ...(!isOldBun && {
      'one that grew after its size was asked for': [
        () => {
          fs.writeFileSync('grown', 'short');
          const blob = openBlob('grown');
          if (blob.size === 5) file('grown');
          return blob;
        },
        bytes,
      ],
    }),
    'one that is rewritten': [
      () => openBlob(file('anew')),
      /changed while it was being read/,
      { onProgress: () => fs.utimesSync('anew', 1, 1) },
    ],
    'a Bun.file of a pipe, again': [
      async () => {
        const blob = openBlob(pipe('twice', 'echo once'));
        await wrongAmong({ first: [() => blob, 'once\n'] });
        return blob;
      },
      /already been read/,
    ],
    'a Bun.file of a pipe': [() => openBlob(pipe('bun', `cat ${file()}`)), bytes],
  }),
  ...(!process.versions.bun &&
    !process.versions.deno && {
      'a pipe whose writer is silent': [
        () => {
          const url = pipe('silent');
          fs.openSync(url, 'r+');
          return url;
        },
        /TimeoutError/,
        soon,
      ],
    }),
};

const wrong = [await webSources(), await wrongAmong(cases), await signedStreams()];
console.log(JSON.stringify(wrong.flat()));
