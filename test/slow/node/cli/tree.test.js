// -r, and the lists that it writes.
import { createHmac, hkdfSync } from 'node:crypto';
import { mac, sha256 } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { key, succeeds, workplace } from '../../../support/command.js';

function tree() {
  const here = workplace({ outside: 'secret' });
  here.shell(`mkdir -p t/a/empty t/B; cd t; printf 1 > .dot; printf 2 > a.txt; printf 3 > a/x
    printf 4 > B/y; ln -s ../outside out; ln -s .. a/up; mkfifo pipe`);
  return here;
}

const ALL_GOOD = ['.dot', 'B/y', 'a.txt', 'a/up', 'a/x', 'out', 'pipe']
  .map((name) => `t/${name}: OK\n`)
  .join('');

test('the list and its seal are as docs/cli.md defines them, however the folder is spelt', () => {
  const entries = [
    ['root', 't/'],
    ['', 't/.dot', '1'],
    ['', 't/B/y', '4'],
    ['', 't/a.txt', '2'],
    ['link', 't/a/up', '..'],
    ['', 't/a/x', '3'],
    ['link', 't/out', '../outside'],
    ['special', 't/pipe'],
  ].map(([kind, name, text]) => ({ kind, name, tag: text ? mac(key, text, 'hex') : '' }));
  const lines = entries.map(({ kind, name, tag }) =>
    kind ? `# brwhash-${kind} ${tag && `${tag} `}${name}\n` : `${tag}  ${name}\n`,
  );
  const derived = Buffer.from(hkdfSync('sha256', key, 'brwhash list seal 1', 'mac', 32));
  const covered = entries.map(({ kind, name, tag }) => `${name}\0${kind}${tag}\n`).join('');
  const seal = createHmac('sha256', derived).update(covered).digest('hex');
  const { brwhash } = tree();
  for (const root of ['t', 't/', 't//']) {
    expect(brwhash(['-r', root])).toEqual(
      succeeds(`${lines.join('')}# brwhash-seal-1 8 ${seal}\n`),
    );
  }
});

test('named files come first, and a named link is followed', () => {
  const { shell } = tree();
  const { status, stdout } = shell('brwhash -r t t/out t/a/up/B > list; brwhash -c list');
  expect([status, stdout]).toEqual([0, `t/out: OK\n${ALL_GOOD}t/a/up/B/y: OK\n`]);
});

test('sha256sum can check the files of a list without a key', ({ skip }) => {
  const { shell } = tree();
  skip(shell('sha256sum --version').status !== 0, 'sha256sum is missing');
  const theirs = shell('find t -type f | sort | xargs sha256sum');
  expect(theirs.stdout).toContain(`${sha256('1', 'hex')}  t/.dot\n`);
  expect(shell('brwhash -a sha256 -r t | grep -v ^#')).toEqual(theirs);
  expect(shell('brwhash -a sha256 -r t | sha256sum -c --strict --quiet')).toEqual(succeeds(''));
});

describe.each(['mac', 'sha256'])('under %s', (name) => {
  const own = `brwhash -a ${name}`;

  test.each([
    ['echo > t/a/empty/.new', 't/a/empty/.new: FAILED added\n'],
    ['ln -s absent t/new', 't/new: FAILED added\n'],
    ['mkfifo t/new', 't/new: FAILED added\n'],
    ['ln list t/list', 't/list: FAILED added\n'],
    ['echo > t/a/x', 't/a/x: FAILED\n'],
    ['mv t/a/x t/a/z', 't/a/x: FAILED open or read\nt/a/z: FAILED added\n'],
    ['ln -sf ../other t/out', 't/out: FAILED\n'],
    ['rm t/out; printf ../outside > t/out', 't/out: FAILED\n'],
    ['mv t/a/x x; ln -s ../../x t/a/x', 't/a/x: FAILED\n'],
    ['rm t/a/x; mkfifo t/a/x', 't/a/x: FAILED\n'],
    ['rm t/pipe; touch t/pipe', 't/pipe: FAILED\n'],
    ['mv t/B B; ln -s ../B t/B', 't/B/y: FAILED open or read\nt/B: FAILED added\n'],
  ])('%s fails the check', (change, stdout) => {
    const { shell } = tree();
    expect(shell(`${own} -r t > list; echo > outside; ${own} -c list`)).toEqual(succeeds(ALL_GOOD));
    expect(shell(`${change}; ${own} -c --quiet list`)).toMatchObject({ status: 1, stdout });
    expect(shell(`${own} -c --status < list`)).toMatchObject({ status: 1, stdout: '' });
  });

  test.each(['> SUMS', '> a/SUMS', '> new; mv new SUMS'])(
    'a list in its own tree checks: %s',
    (way) => {
      const list = way.match(/\S*SUMS/)[0];
      const { shell } = tree();
      const inTree = (script) => shell(`cd t; ${script}`);
      const good = succeeds(ALL_GOOD.replaceAll('t/', './'));
      expect(inTree(`${own} -r . ${way}`)).toEqual(succeeds(''));
      for (const given of [list, `"$PWD/${list}"`]) {
        expect(inTree(`${own} -c ${given}`)).toEqual(good);
      }
      // Standard input has no name, so only the one that the list gives can be left out.
      expect(inTree(`${own} -c < ${list}`).status).toBe(way.includes('mv') ? 1 : 0);
      expect(inTree(`ln ${list} ../backup; ${own} -c ${list}`)).toEqual(good);
      expect(inTree(`ln -f ${list} a.txt; ${own} -c --quiet ${list}`).stdout).toBe(
        './a.txt: FAILED\n',
      );
    },
  );

  test.each([
    ['t/list', 't/a.txt', 't/a.txt: FAILED\nt/list: FAILED added\n'],
    ['t/list', 't/new', 't/list: FAILED added\nt/new: FAILED added\n'],
    ['list', 't/a.txt', 't/a.txt: FAILED\n'],
    ['list', 't/new', 't/new: FAILED added\n'],
  ])('%s cannot be made a link to a copy of itself in %s', (list, copy, stdout) => {
    const { shell } = tree();
    shell(`${own} -r t > ${list}; { echo '# <script>'; cat ${list}; } > copy; mv copy ${copy}
      ln -sf "$PWD/${copy}" ${list}`);
    for (const given of [list, `< ${list}`, `/dev/stdin < ${list}`]) {
      expect(shell(`${own} -c --quiet ${given}`), given).toMatchObject({ status: 1, stdout });
    }
  });

  test('a list that holds a tag of its earlier self fails, and says why', () => {
    const script = `touch t/list; ${own} -r t > new; mv new t/list; ${own} -c --quiet t/list`;
    const stderr = expect.stringContaining('t/list: it is the list, which cannot hold its own tag');
    expect(tree().shell(script)).toEqual({ status: 1, stdout: 't/list: FAILED\n', stderr });
  });

  test('a list may leave its folder, and nothing else may take its name', () => {
    const { shell } = tree();
    expect(shell(`${own} -r t > t/list; mv t/list .; ${own} -c list`)).toEqual(succeeds(ALL_GOOD));
    expect(shell(`cp list t; ${own} -c --quiet list`).stdout).toBe('t/list: FAILED added\n');
  });

  test.for(['-r é', 'é/ü'])(
    'another Unicode form is named as the cause, after %s',
    (args, { skip }) => {
      skip(process.platform !== 'linux', 'other systems may take the two forms for one name');
      const { shell } = workplace();
      shell(`mkdir é; touch é/ü; ${own} ${args} > list; mv é/ü é/u\u0308`);
      for (const flag of args.startsWith('-r') ? ['', '--ignore-missing'] : ['']) {
        const stderr = expect.stringContaining('a file has this name in another Unicode form');
        expect(shell(`${own} -c ${flag} list`)).toMatchObject({ status: 1, stderr });
      }
      const both = `touch é/ü; ${own} -r é > both; rm é/ü; ${own} -c --ignore-missing both`;
      expect(shell(both).status).toBe(0);
      expect(shell(`rm é/*; ${own} -c list`).stderr).not.toContain('Unicode');
    },
  );

  test('no other list is passed over, whether changed or added', () => {
    const script = `${own} -r t > list; cp list t/a.txt; cp list t/b.txt; ${own} -c --quiet list t/*.txt`;
    expect(tree().shell(script).stdout).toMatch(/^t.a.txt: FAILED\nt.b.txt: FAILED added\n/);
  });

  test('--ignore-missing passes over what is gone, and not what was added', () => {
    const { shell } = tree();
    const check = `${own} -c --quiet --ignore-missing list`;
    expect(shell(`${own} -r t > list; rm -r t/a; ${check}`)).toEqual(succeeds(''));
    expect(shell(`touch t/new; ${check}`)).toEqual({
      status: 1,
      stdout: 't/new: FAILED added\n',
      stderr: 'brwhash: WARNING: 1 file is not in the list\n',
    });
  });

  test('an empty folder must stay empty, and must be there', () => {
    const { shell } = workplace();
    expect(shell(`mkdir e; ${own} -r e > list; ${own} -c list`)).toEqual(succeeds(''));
    expect(shell(`touch e/f; ${own} -c list`).stdout).toBe('e/f: FAILED added\n');
    expect(shell(`rm -r e; ${own} -c list`).stdout).toBe('e/: FAILED open or read\n');
  });

  test('any names check, in joined runs and with CRLF', () => {
    const odd = `$'new\\nline' 'back\\slash' ' s ' $'cr\\r' - '#' ${process.platform === 'linux' ? "$'\\xff'" : 'é'}`;
    const { status, stdout } = workplace().shell(`for n in ${odd}; do
        mkdir -p -- "./$n/d"; touch -- "./$n/d/$n"; ln -s -- "$n" "./$n/$n"; ${own} -r "./$n"
      done | sed 's/$/\\r/' | ${own} -c --unsealed`);
    expect([status, stdout.match(/: OK\n/g).length]).toEqual([0, 14]);
  });
});

test.each([
  ['its root dropped', '/brwhash-root/d'],
  ['its root changed', 's,root t/,root t/a/,'],
  ['a link dropped, and the count changed', '/t.out/d; s/seal-1 8/seal-1 7/'],
  ['a link made a file', 's/^# brwhash-link //'],
])('a list with %s has no valid seal', (_, edit) => {
  const { status, stdout } = tree().shell(`brwhash -r t | sed '${edit}' | brwhash -c --unsealed`);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^(.*: FAILED no valid seal\n)+$/);
});

test('a folder that cannot be read fails both runs', ({ skip }) => {
  skip(process.platform !== 'linux', 'the longest path is that of Linux');
  const { shell } = tree();
  const deep = `(cd t; for i in {1..20}; do mkdir ${'d'.repeat(250)}; cd d*; done)`;
  const results = shell(`brwhash -r t > list; ${deep}
    brwhash -r t > /dev/null; echo $?; brwhash -c --status list; echo $?; rm -r t`);
  expect(results.stdout).toBe('1\n1\n');
  expect(results.stderr.match(/: name too long\n/g)).toHaveLength(2);
});
