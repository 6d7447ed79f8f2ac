// Who may use the file that the command's -o writes.
import { chmodSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { execute } from '../support/process.js';
import { newProject } from '../support/project.js';
import { provided } from '../support/provided.js';

/** Gives the mode, the owner and the group of `out`. `member` is user 2001, of the groups 3001 and 3002. */
function accessAfter(script, skip) {
  skip(process.platform !== 'linux', 'this needs the `stat` of Linux');
  const cwd = newProject({ data: 'text' });
  chmodSync(cwd, 0o777);
  if (/chown|chgrp|member/.test(script)) {
    skip(process.getuid() !== 0, 'only root can act as other users');
    copyFileSync(process.execPath, join(cwd, 'node'));
  }
  const env = {
    BRWHASH_KEY: '01'.repeat(32),
    SETFACL: script.includes('setfacl') ? provided('setfacl', skip) : '',
  };
  const prologue = `set -e; umask 022; chmod 644 data
    b() { node_modules/.bin/brwhash "$@"; }
    member() { setpriv --reuid 2001 --regid 3001 --groups 3002 ./node node_modules/.bin/brwhash "$@"; }
    setfacl() { "$SETFACL" "$@" || exit 77; }`;
  const { status, stdout, stderr } = execute(
    'sh',
    ['-c', `${prologue}\n${script}\nstat -c '%a %u %g' out`],
    { cwd, env },
  );
  skip(status === 77, 'this file system has no ACLs');
  expect(status, stderr).toBe(0);
  return stdout.trim();
}

const SIGN = 'b sign data -o out';

test.for([
  [SIGN, '644'],
  [`umask 002; ${SIGN}`, '664'],
  [`chmod 600 data; ${SIGN}`, '600'],
  ['chmod 600 data; b sign -o out < data', '600'],
  ['b sign data -o s; chmod 600 s; b verify s -o out', '600'],
  ['b encrypt data -o out', '644'],
  ['umask 0; b encrypt data -o e; b decrypt e -o out', '600'],
  ['b encrypt data | b decrypt -o out', '600'],
  ['touch out; chmod 666 out; b encrypt data | b decrypt -o out', '600'],
  ['setfacl -d -m u:2002:rw .; b encrypt data | b decrypt -o out', '600'],
  [`chmod 640 data; ${SIGN}`, '640'],
  [`chmod 640 data; umask 077; ${SIGN}`, '600'],
  [`chmod 640 data; chgrp 3002 data; ${SIGN}`, '600'],
  [`chmod 604 data; chgrp 3002 data; ${SIGN}`, '600'],
  [`chmod 600 data; touch out; ${SIGN}`, '600'],
  [`touch out; chmod 775 out; ${SIGN}`, '775'],
  [`touch out; chown 2002:3002 out; chmod 660 out; ${SIGN}`, '660 2002 3002'],
  ['touch out; chown 2002:3002 out; chmod 660 out; member sign data -o out', '660 2001 3002'],
  ['touch out; chown 2001:3003 out; chmod 664 out; member sign data -o out', '644 2001 3001'],
  [`touch out; chmod 600 out; setfacl -m u:2002:rw out; ${SIGN}`, '600'],
  [`touch out; setfacl -m u:2002:- out; ${SIGN}`, '600'],
  [`chmod 600 data; setfacl -m u:2002:r data; ${SIGN}`, '600'],
  [`chmod 640 data; setfacl -d -m g::-,o::- .; ${SIGN}`, '600'],
  [`touch out; chmod 660 out; setfacl -d -m u:2002:rw .; ${SIGN}`, '600'],
])('%s gives %s', ([script, expected], { skip }) => {
  expect(accessAfter(script, skip)).toMatch(new RegExp(`^${expected}\\b`));
});
