// The shell steps of the release workflow's job `publish`, with the real npm, against mock registries.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { execute, root, temporaryFolder } from '../../support/process.js';

const workflow = readFileSync(join(root, '.github/workflows/release.yml'), 'utf8');
const job = workflow.slice(workflow.indexOf('\n  publish:\n'));

/** The steps without a name only install tools and download the artifacts. */
const steps = job
  .split(/^ {6}- /m)
  .filter((step) => step.startsWith('name: '))
  .map((step) => ({
    script: /run: \|\n((?: {10}.*\n|\n)+)/.exec(step)?.[1].replace(/^ {10}/gm, ''),
    isForFailure: step.includes('if: failure()'),
  }));

const WHEEL = 'brwhash-1.2.3-cp311-abi3-linux_x86_64.whl';
const SDIST = 'brwhash-1.2.3.tar.gz';
const BUILT = { [WHEEL]: 'a wheel', [SDIST]: 'the sources' };

const digest = (name, data, encoding) => createHash(name).update(data).digest(encoding);

/** What npm, PyPI and GitHub's identity service answer, as `[status, body]`. */
function answer(state, { method, url }, body) {
  if (url === '/identity?v=1&audience=index') return [200, { value: 'identity' }];
  if (url === '/pypi/_/oidc/audience') return [200, { audience: 'index' }];
  if (url === '/pypi/_/oidc/mint-token') {
    return state.pypiTrusts && JSON.parse(body).token === 'identity'
      ? [200, { token: 'upload-token' }]
      : [422, { errors: [{ code: 'invalid-publisher' }] }];
  }
  if (url === '/pypi/simple/brwhash/') {
    const files = Object.entries(state.pypi).map(([filename, data]) => ({
      filename,
      hashes: { sha256: digest('sha256', data, 'hex') },
    }));
    return [state.pypiStatus ?? (files.length > 0 ? 200 : 404), { files }];
  }
  if (url !== '/npm/brwhash') return [404, {}];
  if (method === 'PUT') {
    if (!state.npmAllows) return [403, { error: 'OIDC permission denied for this action' }];
    if (state.npm) return [409, { error: 'Cannot publish over previously staged version' }];
    state.npm = Buffer.from(Object.values(JSON.parse(body)._attachments)[0].data, 'base64');
    state.uploads.push('npm');
    return [200, {}];
  }
  const versions = { '0.0.0-stage': { name: 'brwhash', version: '0.0.0-stage' } };
  if (state.npm && state.readsUntilScanned-- <= 0) {
    const dist = { integrity: `sha512-${digest('sha512', state.npm, 'base64')}` };
    versions['1.2.3'] = { name: 'brwhash', version: '1.2.3', dist };
  }
  const tags = { latest: Object.keys(versions).at(-1) };
  return [state.npmStatus ?? 200, { name: 'brwhash', 'dist-tags': tags, versions }];
}

async function release(changes) {
  const state = {
    ...{ npm: undefined, npmAllows: true, readsUntilScanned: 0 },
    ...{ pypi: {}, pypiTrusts: true, pypiTakes: Infinity },
    uploads: [],
    ...changes,
  };
  const server = createServer(async (request, response) => {
    const [status, body] = answer(state, request, await text(request));
    response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${server.address().port}`;

  const cwd = temporaryFolder();
  const npm = execute('sh', ['-c', 'command -v npm']).stdout.trim();
  const files = {
    'package/package.json': JSON.stringify({
      name: 'brwhash',
      version: '1.2.3',
      scripts: { prepublishOnly: 'exit 1', prepack: 'exit 1', publish: 'exit 1' },
    }),
    ...Object.fromEntries(Object.entries(BUILT).map(([name, data]) => [`dist/${name}`, data])),
    '.npmrc': `registry=http://${host}/npm/\n//${host}/npm/:_authToken=mock\nupdate-notifier=false`,
    // Provenance would be signed by a public service.
    'bin/npm': `#!/bin/sh\nexec '${npm}' "$@" --provenance=false`,
    'bin/python3': `#!/bin/sh\necho http://${host}/pypi`,
    'bin/sleep': '#!/bin/sh',
  };
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), data, { mode: 0o755 });
  }
  execute('tar', ['czf', 'brwhash-1.2.3.tgz', 'package'], { cwd });
  const tarball = readFileSync(join(cwd, 'brwhash-1.2.3.tgz'));

  /** As PyPA's action does with `skip-existing`. */
  function upload() {
    for (const name of Object.keys(BUILT).filter((each) => !(each in state.pypi))) {
      if (state.pypiTakes-- <= 0) return false;
      state.pypi[name] = state.pypiStores ?? BUILT[name];
      state.uploads.push(name);
    }
    return true;
  }

  async function run(tag = 'v1.2.3') {
    const env = {
      PATH: `${cwd}/bin:${process.env.PATH}`,
      HOME: cwd,
      GITHUB_REF_NAME: tag,
      ACTIONS_ID_TOKEN_REQUEST_URL: `http://${host}/identity?v=1`,
      ACTIONS_ID_TOKEN_REQUEST_TOKEN: 'mock',
    };
    let [passed, log] = [true, ''];
    async function shell(script) {
      const quick = `exec 2>&1\n${script.replace(/\{1\.\.\d+\}/, '{1..3}')}`;
      const options = { cwd, env, stdio: ['ignore', 'pipe', 'ignore'] };
      const child = spawn('bash', ['-eo', 'pipefail', '-c', quick], options);
      const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
      log += output;
      return status === 0;
    }
    for (const { script, isForFailure } of steps) {
      if (passed && !isForFailure) passed = script ? await shell(script) : upload();
      else if (!passed && isForFailure) await shell(script);
    }
    expect(log).not.toContain('upload-token');
    expect(log.includes('::error::The release is unfinished'), log).toBe(!passed);
    return { passed, log };
  }
  return { state, tarball, run };
}

test('only the job `publish` has an identity, and it has no secret and no checkout', () => {
  expect(workflow.replace(job, '')).not.toContain('id-token');
  expect(job).not.toMatch(/secrets\.|actions\/checkout|uses: \.\//);
  expect(job).toContain('skip-existing: true');
});

const hasTools =
  process.platform === 'linux' &&
  execute('sh', ['-c', 'command -v curl && command -v jq && command -v openssl']).status === 0;

describe.runIf(hasTools)('publishing, where Linux has curl, jq and openssl', () => {
  const failure = (message) => ({ passed: false, log: expect.stringContaining(message) });

  test('npm and then PyPI get the built bytes, and a second run uploads nothing', async () => {
    const { state, tarball, run } = await release({ readsUntilScanned: 1 });
    expect(await run()).toMatchObject({ passed: true });
    expect(await run()).toMatchObject({ passed: true });
    expect(state).toMatchObject({ npm: tarball, pypi: BUILT, uploads: ['npm', WHEEL, SDIST] });
  });

  test.for([
    ['PyPI does not trust', { pypiTrusts: false }],
    ['PyPI did not list', { pypiStatus: 403 }],
    ['PyPI has these files', { pypi: { [WHEEL]: 'another wheel' } }],
    ['PyPI has these files', { pypi: { 'brwhash-1.2.3-py3-none-any.whl': 'not built' } }],
    ['The Python package is not version', {}, 'v1.2.4'],
    ['npm refused', { npmAllows: false }],
    ['npm did not list', { npmStatus: 403 }],
    ['npm has a tarball', { npm: 'another tarball' }],
    ['npm has a tarball', { npm: 'another tarball, in its scan', readsUntilScanned: 3 }],
  ])('nothing is uploaded after "%s"', async ([message, changes, tag]) => {
    const { state, run } = await release(changes);
    expect(await run(tag)).toEqual(failure(`::error::${message}`));
    expect(state.uploads).toEqual([]);
  });

  test('PyPI gets nothing while npm holds the version, and a later run finishes', async () => {
    const { state, run } = await release({ readsUntilScanned: Infinity });
    expect(await run()).toEqual(failure('::error::npm holds'));
    expect(state.uploads).toEqual(['npm']);
    state.readsUntilScanned = 3;
    expect(await run()).toEqual({ passed: true, log: expect.stringContaining('E409') });
    expect(state.uploads).toEqual(['npm', WHEEL, SDIST]);
  });

  test('a later run finishes an upload to PyPI that broke off', async () => {
    const { state, run } = await release({ pypiTakes: 1, pypi: { 'brwhash-1.2.30.tar.gz': '' } });
    expect(await run()).toMatchObject({ passed: false });
    state.pypiTakes = Infinity;
    expect(await run()).toMatchObject({ passed: true });
    expect(state.uploads).toEqual(['npm', WHEEL, SDIST]);
  });

  test('the job fails if PyPI ends up with other bytes', async () => {
    const { run } = await release({ pypiStores: 'damaged' });
    expect(await run()).toEqual(failure("::error::npm has 1.2.3, but PyPI's files differ"));
  });
});
