// The snippets of docs/coming-from.md that plug into another library, each inside the real one.
// docs.test.js runs the others.
import { once } from 'node:events';
import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { keyring } from 'brwhash/tokens';
import { expect, onTestFinished, test, vi } from 'vitest';
import { blocksIn } from '../support/docs.js';
import { execute } from '../support/process.js';
import { addPackages, linkPackages, newProject, printed } from '../support/project.js';
import { provided, requireTool } from '../support/provided.js';

const PAGE = 'docs/coming-from.md';
const SECRET = 'the new secret, of 32 characters or more';

function projectWith(mark) {
  const folder = newProject({
    'snippet.js': blocksIn(PAGE, 'js').find((code) => code.includes(mark)),
  });
  linkPackages(folder, '@aws-sdk', '@fastify', '@libp2p', 'koa-session');
  return folder;
}

function exportsOf(mark) {
  vi.stubEnv('SECRET', SECRET);
  onTestFinished(() => vi.unstubAllEnvs());
  return import(pathToFileURL(join(projectWith(mark), 'snippet.js')));
}

/** Returns a function that requests a path as a browser does, with the cookies in `jar`. */
async function browserOn(listener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return async (jar, path) => {
    const cookie = Object.entries(jar)
      .map((pair) => pair.join('='))
      .join('; ');
    const headers = { cookie };
    const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, { headers });
    for (const header of response.headers.getSetCookie()) {
      const [, name, value] = header.match(/^(.*?)=([^;]*)/);
      if (header.includes('1970')) delete jar[name];
      else jar[name] = value;
    }
    return response.json();
  };
}

test('Express with our signatures, and Express as it comes, read the cookies of each other', async () => {
  const folder = newProject({
    'signature/index.cjs': blocksIn(PAGE, 'cjs')[0],
    'signature/package.json': '{ "main": "index.cjs" }',
  });
  addPackages(folder, 'express', 'cookie-parser', 'express-session');
  // What npm makes of the page's `overrides`.
  const modules = join(folder, 'node_modules');
  for (const path of readdirSync(modules, { recursive: true }))
    if (path.endsWith('cookie-signature')) rmSync(join(modules, path), { recursive: true });
  symlinkSync('../signature', join(modules, 'cookie-signature'));

  const store = new (requireTool('express-session').MemoryStore)();
  const secret = 'keyboard cat';
  const appOn = (require) =>
    require('express')()
      .use(require('cookie-parser')(secret))
      .use(require('express-session')({ secret, store, resave: false, saveUninitialized: false }))
      .get('/set', (request, response) => {
        request.session.user = 'ada';
        response
          .cookie('name', 'Zoë. 😀', { signed: true })
          .cookie('cart', { n: 1 }, { signed: true })
          .json(null);
      })
      .get('/', ({ signedCookies: { name, cart }, session }, response) =>
        response.json([name, cart, session.user]),
      );
  const patched = createRequire(join(folder, 'user.js'));
  expect(createRequire(patched.resolve('express-session'))('cookie-signature')).toBe(
    patched('brwhash/compat'),
  );

  const both = await Promise.all(
    [patched, requireTool].map((require) => browserOn(appOn(require))),
  );
  for (const [write, read] of [both, both.toReversed()]) {
    const jar = {};
    await write(jar, '/set');
    expect(await read(jar, '/')).toEqual(['Zoë. 😀', { n: 1 }, 'ada']);
    const forged = Object.fromEntries(
      Object.entries(jar).map(([name, value]) => [name, value.replace('s%3A', 's%3Ax')]),
    );
    expect(await read(forged, '/')).toEqual([false, false, null]);
  }
});

/** The same routes under the old set-up and the new. Each answers with the session as it found it. */
async function expectMigration(before, after) {
  const old = {};
  await before(old, '/login');
  const ada = { user: 'ädä', cart: [1] };
  expect(await before(old, '/')).toEqual(ada);

  const jar = { ...old };
  expect([await after(jar, '/'), await after(jar, '/')]).toEqual([ada, ada]);
  expect(Object.keys(jar)).toEqual(['sealed']);
  expect(keyring([SECRET]).for('session').open(jar.sealed).value).toContain('ädä');
  expect(await after({ ...old, sealed: 'forged' }, '/')).toEqual(ada);
  const changed = Object.entries(old).map(([name, value]) => [name, `e${value}`]);
  expect(await after(Object.fromEntries(changed), '/')).toEqual({});

  for (const start of [old, jar]) {
    for (const [path, expected] of [
      ['/buy', { ...ada, cart: [2] }],
      ['/logout', {}],
    ]) {
      const copy = { ...start };
      await after(copy, path);
      expect(await after(copy, '/'), path).toEqual(expected);
    }
  }

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 2 * 86_400_000 });
  onTestFinished(() => vi.useRealTimers());
  expect([await after({ ...old }, '/'), await after(jar, '/')]).toEqual([{}, {}]);
}

const WRITES = { '/login': { user: 'ädä', cart: [1] }, '/buy': { cart: [2] } };

test("Koa's sessions move, and no one is logged out", async () => {
  function serve(setUp) {
    const app = new (requireTool('koa'))({ keys: ['old'] });
    setUp(app);
    app.use((ctx) => {
      ctx.body = JSON.stringify(ctx.session);
      if (ctx.path === '/logout') ctx.session = null;
      else Object.assign(ctx.session, WRITES[ctx.path]);
    });
    return browserOn(app.callback());
  }
  await expectMigration(
    await serve((app) => app.use(requireTool('koa-session').createSession(app))),
    await serve((await exportsOf('useKoaSessions')).useKoaSessions),
  );
});

test("Fastify's sessions move, and no one is logged out", async () => {
  async function serve(setUp) {
    const app = requireTool('fastify')();
    await setUp(app, Buffer.alloc(32, 1));
    app.get('/*', async ({ session, url }) => {
      const found = JSON.stringify(session.data());
      if (url === '/logout') session.delete();
      else Object.assign(session, WRITES[url]);
      return found;
    });
    await app.ready();
    return browserOn(app.routing);
  }
  await expectMigration(
    await serve((app, key) => app.register(requireTool('@fastify/secure-session'), { key })),
    await serve((await exportsOf('useFastifySessions')).useFastifySessions),
  );
});

test("libp2p's Noise on our functions talks with Noise as it comes", ({ skip }) => {
  const cwd = projectWith('pureJsCrypto');
  const program = provided('node 26.10.0', skip);
  expect(printed(execute(program, ['noise.js'], { cwd }))).toEqual([true, true]);
});

test('the AWS SDK sends the same request with our class', async () => {
  const { clientWith } = await exportsOf('S3Client');
  const { PutObjectCommand, S3Client } = requireTool('@aws-sdk/client-s3');
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const sent = [];
  const options = {
    region: 'eu-west-1',
    credentials: { accessKeyId: 'AKIDMADEUP', secretAccessKey: 'made up' },
    requestHandler: {
      async handle({ headers }) {
        sent.push(headers);
        return { response: { statusCode: 200, headers: {} } };
      },
    },
  };
  const clients = [clientWith(options), new S3Client(options)];
  expect(clients[0].config.sha256).not.toBe(clients[1].config.sha256);
  for (const client of clients) {
    // This header is random, and signed.
    const withoutId = (next) => (args) => {
      delete args.request.headers['amz-sdk-invocation-id'];
      return next(args);
    };
    client.middlewareStack.addRelativeTo(withoutId, {
      relation: 'after',
      toMiddleware: 'retryMiddleware',
    });
    const Body = Buffer.alloc(100_000, 'body');
    await client.send(
      new PutObjectCommand({ Bucket: 'made-up', Key: 'é', Body, ChecksumAlgorithm: 'SHA256' }),
    );
  }
  const [ours, theirs] = sent.map((headers) => [
    headers.authorization,
    headers['x-amz-checksum-sha256'],
  ]);
  expect(ours).toEqual([expect.stringContaining('Signature='), expect.any(String)]);
  expect(ours).toEqual(theirs);
});
