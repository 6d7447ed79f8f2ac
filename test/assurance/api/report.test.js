// The public API, against the reports in api/. `npm run check -- api --update` rewrites them.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { ciphersIn } from '../../support/cipher-cases.js';
import { node, root, temporaryFolder } from '../../support/process.js';
import { requireTool } from '../../support/provided.js';

const matchesReport = (text, name) => expect(text).toMatchFileSnapshot(join(root, 'api', name));

const entries = readdirSync(join(root, 'src/entries')).map((file) => basename(file, '.ts'));

test.each([
  ['index', 'esm/index'],
  ['bench', 'bench/index'],
  ...entries.map((entry) => [entry, `esm/entries/${entry}`]),
])('the types of %s are as reported', async (entry, path) => {
  const { Extractor, ExtractorConfig } = requireTool('@microsoft/api-extractor');
  const folder = temporaryFolder();
  const types = join(root, `dist/${path}.d.ts`);
  const compilerOptions = { module: 'nodenext', lib: ['es2022', 'dom'], types: [], strict: true };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: entry,
        reportFolder: folder,
        reportTempFolder: join(folder, 'draft'),
        // A type that users cannot name is still a part of those that they can.
        includeForgottenExports: true,
      },
    },
  });
  const messageCallback = (message) => Object.assign(message, { handled: true });
  expect(Extractor.invoke(config, { localBuild: true, messageCallback }).succeeded).toBe(true);

  const code = /```ts\n(.*)```/s.exec(readFileSync(join(folder, `${entry}.api.md`), 'utf8'))[1];
  const bare = code
    .replace(/^ *\/\/.*\n/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  await matchesReport(`${bare}\n`, `${entry}.txt`);
});

/** The members of an object and of its classes, with the values of those that are not functions. */
function membersOf(value) {
  const names = new Set(Object.keys(value));
  for (
    let base = Object.getPrototypeOf(value);
    base && base !== Object.prototype && base !== Function.prototype;
    base = Object.getPrototypeOf(base)
  ) {
    for (const name of Object.getOwnPropertyNames(base)) names.add(name);
  }
  names.delete('constructor');
  const shown = (name) =>
    typeof value[name] === 'function' ? `${name}()` : `${name}=${value[name]}`;
  return [...names].sort().map(shown).join(' ');
}

function shapeOf(algorithm) {
  const { name, kind, keyLength, nonceLength } = algorithm;
  const key = kind === 'hash' ? [] : [new Uint8Array(keyLength).fill(1)];
  const nonce = nonceLength ? [new Uint8Array(nonceLength)] : [];
  return [
    `${name}: ${membersOf(algorithm)}`,
    `${name}.create: ${membersOf(algorithm.create(...key, ...nonce))}`,
    ...(algorithm.withKey ? [`${name}.withKey: ${membersOf(algorithm.withKey(...key))}`] : []),
  ];
}

const require = createRequire(import.meta.url);

test.each([
  ['import', (path) => import(path)],
  ['require', require],
])('the names that %s gives, and those of the command, are as reported', async (_, load) => {
  const { exports, bin } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const [brwhash, backends, tokens, chunks] = await Promise.all(
    ['brwhash', 'brwhash/backends', 'brwhash/tokens', 'brwhash/chunks'].map((path) => load(path)),
  );
  const loaded = await Promise.all(entries.map((entry) => load(`brwhash/${entry}`)));
  const all = Object.values(brwhash.algorithms);
  const ring = tokens.keyring([new Uint8Array(32).fill(1)]);
  const help = node([bin.brwhash, '--help']).stdout;
  const sorted = (names) => [...new Set(names)].sort().join(' ');
  const lines = [
    ...Object.entries(exports).map(
      ([path, ways]) =>
        `path ${path}: ${ways instanceof Object ? sorted(Object.keys(ways)) : ways}`,
    ),
    ...Object.keys(brwhash)
      .sort()
      .map((name) => `brwhash exports ${name}`),
    ...entries.map((entry, i) => `brwhash/${entry} exports ${sorted(Object.keys(loaded[i]))}`),
    `keyring: ${membersOf(ring)}`,
    `keyring.for: ${membersOf(ring.for(''))}`,
    `jwt: ${membersOf((await load('brwhash/jwt')).jwt('secret'))}`,
    `chunks: ${sorted(Object.keys(chunks.chunks(new Uint8Array(32).fill(1))))}`,
    `backend(): ${sorted(Object.keys(brwhash.backend()))}`,
    `backends[i]: ${sorted(Object.keys(backends.backends[0]))}`,
    ...all.flatMap(shapeOf),
    ...ciphersIn(brwhash).flatMap((cipher) => [
      `${cipher.name}: ${membersOf(cipher)}`,
      `${cipher.name}.withKey: ${membersOf(cipher.withKey(cipher.generateKey()))}`,
    ]),
    ...shapeOf(brwhash.hmacSha256.truncated(16)),
    ...shapeOf(brwhash.decbrwhash({ prime: 1271, streams: 3 })),
    ...all
      .filter(({ kind }) => kind === 'universal')
      .flatMap((hash) => shapeOf(brwhash.wegmanCarter(hash))),
    ...help.match(/(?<=^Usage: |^ {7})brwhash .*/gm).map((usage) => `command ${usage}`),
    ...help.match(/(?<=^ {2,6})-.*?(?= {2})/gm).map((option) => `option ${option}`),
  ];
  await matchesReport(`${lines.join('\n')}\n`, 'names.txt');
});
