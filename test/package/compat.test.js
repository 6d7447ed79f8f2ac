// `brwhash/compat` inside libraries that the quick tests do not have.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, inject, test } from 'vitest';
import { hex, pattern } from '../support/bytes.js';
import { execute, node, root } from '../support/process.js';
import { linkPackages, newProject } from '../support/project.js';
import { provided, requireTool } from '../support/provided.js';

const compat = createRequire(join(inject('project'), 'user.js'))('brwhash/compat');
const load = (path) => import(pathToFileURL(join(provided('npm tools'), path)));

const bytes = fc.uint8Array({ maxLength: 400, size: 'max' });
const holds = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 43, numRuns });

test.each(['sha256', 'sha384', 'sha512'])("%s works in noble 1's hmac, hkdf and pbkdf2", (name) => {
  const [theirs, { hmac }, { hkdf }, { pbkdf2 }] = ['sha2', 'hmac', 'hkdf', 'pbkdf2'].map((file) =>
    requireTool(`noble-hashes-1/${file}`),
  );
  const data = fc.oneof(bytes, fc.string({ unit: fc.constantFrom(...'aé😀', '\ud83d', '\ude00') }));
  holds(100, data, data, data, fc.integer({ min: 1, max: 200 }), (a, b, c, length) => {
    const [got, expected] = [compat[name], theirs[name]].map((hash) => [
      ...[hash(a), hash.create().update(a).update(b).digest(), hmac(hash, a, b)],
      ...[hkdf(hash, a, b, c, length), pbkdf2(hash, a, b, { c: 3, dkLen: length })],
    ]);
    expect(got.map(hex)).toEqual(expected.map(hex));
  });
});

describe.each(['noble-curves-1/esm', '@noble/curves'])('%s', (folder) => {
  test.each([256, 384, 521])('signs on P-%i as with its own hash', async (bits) => {
    const { ecdsa } = await load(`${folder}/abstract/weierstrass.js`);
    const theirs = (await load(`${folder}/nist.js`))[`p${bits}`];
    const ours = ecdsa(theirs.Point, compat[`sha${Math.min(bits, 512)}`]);
    const key = pattern('lcg', Math.ceil(bits / 8)).fill(0, 0, 1);
    const options = { prehash: true, lowS: true };
    holds(5, bytes, (message) => {
      const [signature, expected] = [ours, theirs].map((curve) =>
        curve.sign(message, key, options),
      );
      expect(signature).toEqual(expected);
      expect(ours.verify(signature, message, theirs.getPublicKey(key), options)).toBe(true);
    });
  });

  test('hashes to a field as with its own hash', async () => {
    const { expand_message_xmd: expand } = await load(`${folder}/abstract/hash-to-curve.js`);
    const { sha512 } = await load('@noble/hashes/sha2.js');
    holds(20, bytes, (message) => {
      expect(expand(message, 'tag', 200, compat.sha512)).toEqual(
        expand(message, 'tag', 200, sha512),
      );
    });
  });
});

test('aliased into age-encryption, it writes what age opens, and opens what age writes', ({
  skip,
}) => {
  const age = provided('age', skip);
  const cwd = newProject({
    'main.js': `import { readFileSync, writeFileSync } from 'node:fs';
      import { Decrypter, Encrypter, generateIdentity, identityToRecipient } from 'age-encryption';
      if (process.argv[2] === 'encrypt') {
        const [identity, encrypter] = [await generateIdentity(), new Encrypter()];
        encrypter.addRecipient(await identityToRecipient(identity));
        writeFileSync('identity', identity);
        writeFileSync('ours.age', await encrypter.encrypt(readFileSync('message.bin')));
      } else {
        const decrypter = new Decrypter();
        decrypter.addIdentity(readFileSync('identity', 'utf8'));
        writeFileSync('by-us', await decrypter.decrypt(readFileSync('theirs.age')));
      }`,
  });
  const { metafile } = buildSync({
    ...{ absWorkingDir: cwd, entryPoints: ['main.js'], outfile: 'bundle.js', metafile: true },
    ...{ bundle: true, format: 'esm', platform: 'node', nodePaths: [join(root, 'node_modules')] },
    alias: {
      '@noble/ciphers/chacha.js': 'brwhash/compat',
      '@noble/hashes/sha2.js': 'brwhash/compat',
    },
    external: ['brwhash'],
  });
  expect(Object.keys(metafile.inputs).filter((path) => path.includes('@noble/ciphers'))).toEqual(
    [],
  );
  const results = [
    node(['bundle.js', 'encrypt'], { cwd }),
    execute(age, ['-d', '-i', 'identity', '-o', 'by-age', 'ours.age'], { cwd }),
    execute(age, ['-e', '-i', 'identity', '-o', 'theirs.age', 'message.bin'], { cwd }),
    node(['bundle.js', 'decrypt'], { cwd }),
  ];
  expect(results.map(({ status, stderr }) => status === 0 || stderr)).toEqual(Array(4).fill(true));
  const [message, ...opened] = ['message.bin', 'by-age', 'by-us'].map((name) =>
    readFileSync(join(cwd, name)),
  );
  expect(opened.map((each) => each.equals(message))).toEqual([true, true]);
});

test("the types fit noble 1 and 2, and the AWS SDK's", () => {
  const cwd = newProject();
  linkPackages(cwd, '@noble', '@smithy', 'noble-hashes-1');
  writeFileSync(
    join(cwd, 'fits.ts'),
    `import { createSecretKey } from 'node:crypto';
    import type * as ciphers from '@noble/ciphers/chacha.js';
    import { ecdsa } from '@noble/curves/abstract/weierstrass.js';
    import { p256 } from '@noble/curves/nist.js';
    import { hmac } from '@noble/hashes/hmac.js';
    import type { ChecksumConstructor, HashConstructor } from '@smithy/types';
    import { chacha20poly1305, Sha256, sha256, sha512, sign } from 'brwhash/compat';
    import { hmac as oldHmac } from 'noble-hashes-1/hmac';
    const key = new Uint8Array(32);
    sign('value', createSecretKey(hmac(sha256, key, oldHmac(sha512, key, 'text'))));
    ecdsa(p256.Point, sha256);
    chacha20poly1305 satisfies typeof ciphers.chacha20poly1305;
    Sha256 satisfies ChecksumConstructor & HashConstructor;`,
  );
  const types = ['--types', 'node', '--typeRoots', join(root, 'node_modules/@types')];
  const args = [
    '--strict',
    '--noEmit',
    '--skipLibCheck',
    '--module',
    'nodenext',
    ...types,
    'fits.ts',
  ];
  const { status, stdout } = node([join(root, 'node_modules/typescript/bin/tsc'), ...args], {
    cwd,
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
