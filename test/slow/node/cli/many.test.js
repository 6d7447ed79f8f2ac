// Many small files are hashed in groups by the addon, and one at a time on WebAssembly.
import { algorithms, mac } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { hex, pattern } from '../../../support/bytes.js';
import { key, sealed, succeeds, workplace } from '../../../support/command.js';

const data = pattern('lcg', 2 ** 17);
const line = (message, name) => `${mac(key, message, 'hex')}  ${name}\n`;
const EIGHT = { a: 'a', b: 'b', c: 'c', d: 'd', e: 'e', f: 'f', g: 'g', h: 'h' };

/** The result of a script, which must be the same both ways. Messages keep their place in the output. */
function bothWays({ shell }, script, env) {
  const [grouped, single] = ['native', 'wasm'].map((backend) =>
    shell(`{ ${script}; } 2>&1`, { env: { ...env, BRWHASH_BACKEND: backend } }),
  );
  expect(grouped).toEqual(single);
  return grouped;
}

/** More files than a group holds, with unusual ones among them. */
function crowd() {
  const place = workplace();
  place.shell('mkdir -p t/100.d; ln -s 1 t/200.link; ln -s absent t/300.link');
  const rare = [0, 2 ** 16 - 1, 2 ** 16, 2 ** 16 + 1];
  for (let i = 0; i < 1300; i++) {
    place.write(`t/${i}`, data.subarray(i, i + (rare[i % 97] ?? (i * 2531) % 8192)));
  }
  const odd = [
    '100.d/a',
    '400 \\ \n',
    '500\xc3\xa9',
    process.platform === 'linux' ? '600\xff' : '_',
  ];
  for (const name of odd) place.write(`t/${name}`, name);
  return place;
}

describe('groups give the same output and status as single files', () => {
  test.each([
    ['brwhash t/*', 1],
    ['brwhash -a sha512 --tag -z t/1* absent - t/[4-9]* < t/7', 1],
    ['brwhash -r t/[4-9]* t', 0],
    ['find t -type f -print0 | brwhash --files0-from -', 0],
    ["{ find t -type f -print0; printf '\\0t/1\\0'; } | brwhash --files0-from -", 1],
    ['brwhash -r t > t/555.list; cat t/555.list; brwhash -c t/555.list', 0],
    ['rm -f t/999.list; touch t/999.list; brwhash t/9* > t/999.list; cat t/999.list', 0],
  ])('%s', (script, status) => {
    const result = bothWays(crowd(), script);
    expect(result.status).toBe(status);
    expect(result.stdout.length).toBeGreaterThan(4000);
  });

  test.each([
    ['t/[4-9]*', ''],
    ['-r t', ''],
    ['-r t', '--ignore-missing --quiet'],
    ['-r t', '-a sha256'],
    ['t/[4-9]*', '-a sha256 --ignore-missing'],
  ])('a list of %s, checked with "%s" after changes', (names, options) => {
    const place = crowd();
    place.shell(`brwhash ${options.match(/-a \w+/) ?? ''} ${names} > list
      echo >> t/410; rm t/420; : > t/430; echo > t/440.new
      mv t/450 moved; ln -s ../moved t/450; mv t/100.d d; ln -s ../d t/100.d`);
    const { status, stdout } = bothWays(place, `brwhash -c ${options} list`);
    expect(status).toBe(1);
    expect(stdout).toContain('t/410: FAILED\n');
    expect(stdout.includes('t/450: FAILED\n')).toBe(names === '-r t');
    expect(stdout).not.toContain('t/100.d/a: OK');
  });
});

test.each(
  Object.values(algorithms).filter(
    ({ kind, name }) => ['mac', 'prf', 'hash'].includes(kind) && name !== 'macFields',
  ),
)('$name is the same in a group', ({ name, keyLength }) => {
  const env = { BRWHASH_KEY: hex(pattern('lcg', name.startsWith('hmac') ? 5000 : keyLength)) };
  const script = `brwhash -a ${name} ? | tee list; brwhash -ca ${name} list`;
  expect(bothWays(workplace(EIGHT), script, env).status).toBe(0);
});

test('without a key, verdicts come before the message about a later line', () => {
  const { shell } = workplace(EIGHT);
  const good = 'a: OK\nb: OK\nc: OK\nd: OK\n';
  const script = `brwhash -a sha256 a b c d > four
    { cat four; echo junk; cat four; echo '-----BEGIN PGP SIGNED MESSAGE-----'; } > list
    brwhash -a sha256 -c list 2>&1`;
  expect(shell(script).stdout).toMatch(
    RegExp(`^${good}brwhash: list: line 5: .*\n${good}brwhash: list: it has lines outside.*\n$`),
  );
});

test.each([
  ['a named pipe', 'pipe', ''],
  ['standard input', '-', '< pipe'],
])('the files after %s are hashed once it has ended', (_, name, redirection) => {
  // The writer changes e only after the command has taken more than a pipe can hold.
  const script = `mkfifo pipe
    timeout 60 bash -c '{ head -c 2000000 /dev/zero; printf new > e; } > pipe' &
    timeout 60 "$NODE" "$COMMAND" a b c d ${name} e f g h ${redirection}`;
  const lines = Object.keys(EIGHT).map((each) => line(each === 'e' ? 'new' : each, each));
  lines.splice(4, 0, line(new Uint8Array(2e6), name));
  expect(workplace(EIGHT).shell(script)).toEqual(succeeds(sealed(lines.join(''))));
});

describe.runIf(process.platform === 'linux')('Node opens the files', () => {
  const counting = (setUp) => `const fs = require('fs'), { openSync } = fs;
    let count = 0;
    fs.openSync = (name, ...rest) => [openSync(name, ...rest), (count += name.length === 1)][0];
    require('module').syncBuiltinESMExports();
    process.on('exit', () => console.error(count));
    ${setUp}`;

  test.each([
    ['not at all, as a rule', '', 0],
    ['under its permission model', 'process.permission = { has: () => true };', 8],
    [
      'in Deno',
      "globalThis.Deno = { permissions: { querySync: () => ({ state: 'granted' }) } };",
      8,
    ],
  ])('%s', (_, setUp, count) => {
    const { brwhash } = workplace({ ...EIGHT, 'count.cjs': counting(setUp) });
    const env = { NODE_OPTIONS: '--require ./count.cjs' };
    const tagged = brwhash(Object.keys(EIGHT), { env });
    const checked = brwhash(['-c'], { env, input: tagged.stdout });
    for (const each of [tagged, checked]) {
      expect(each).toMatchObject({ status: 0, stderr: `${count}\n` });
    }
  });
});
