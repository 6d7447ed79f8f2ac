// The recipes in the docs, on what real servers meet. The webhooks run beside each service's own package.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { blocksIn } from '../support/docs.js';
import { execute, quietRuntimes } from '../support/process.js';
import { exportsOfRecipe, newProject } from '../support/project.js';
import { provided, providedNames, requireTool } from '../support/provided.js';

const BODY = '{"text":"naïve 🌲"}';
const SECRET = `whsec_${btoa('a secret of twenty-four!')}`;
const OTHER = `whsec_${btoa('one that was replaced...')}`;

const recipeWith = (mark) => blocksIn('docs/recipes.md', 'js').find((code) => code.includes(mark));

const exportsOf = (mark) => exportsOfRecipe('docs/recipes.md', mark);

/** Gives each verifier the headers as Node, `fetch` and a serverless host do, and expects one verdict. */
async function verifierIn(mark, name) {
  const { verifierFor } = await exportsOf(mark);
  expect(() => verifierFor('')).toThrow('must not be empty');
  return (secret) => {
    const verify = verifierFor(secret);
    return (body, given) => {
      const entries = Object.entries(name ? { [name]: given } : given).filter(
        ([, value]) => value !== undefined,
      );
      const [verdict, ...others] = [
        { ':path': '/', get: 'a header', ...Object.fromEntries(entries) },
        new Headers(entries),
        Object.fromEntries(entries.map(([each, value]) => [each.toUpperCase(), [value]])),
      ].map((headers) => verify(body, headers));
      expect(others).toEqual([verdict, verdict]);
      return verdict;
    };
  };
}

async function succeeds(action) {
  try {
    return (await action()) !== false;
  } catch {
    return false;
  }
}

/** Each case is a body, its headers, and whether they are good. */
async function expectVerdicts(ours, theirs, cases) {
  for (const [body, headers, isGood] of cases) {
    const verdicts = [
      ours(body, headers),
      ours(Buffer.from(body), headers),
      await succeeds(() => theirs(body, headers)),
    ];
    expect(verdicts, JSON.stringify([body, headers])).toEqual([isGood, isGood, isGood]);
  }
}

test('GitHub', async () => {
  const folder = join(provided('npm tools'), '@octokit/webhooks-methods');
  const { sign, verify } = await import(pathToFileURL(join(folder, 'dist-node/index.js')));
  const header = await sign(SECRET, BODY);
  await expectVerdicts(
    (await verifierIn('sha256=', 'x-hub-signature-256'))(SECRET),
    (...args) => verify(SECRET, ...args),
    [
      [BODY, header, true],
      [`${BODY} `, header, false],
      [BODY, await sign(OTHER, BODY), false],
      ...[header.slice(0, -2), header.slice(7), 'sha256=', '', undefined].map((each) => [
        BODY,
        each,
        false,
      ]),
    ],
  );
});

test('Stripe', async () => {
  const { webhooks } = requireTool('stripe');
  const timestamp = Math.floor(Date.now() / 1000);
  const sign = (options) =>
    webhooks.generateTestHeaderString({ payload: BODY, secret: SECRET, timestamp, ...options });
  const header = sign();
  const theirs = (...args) => webhooks.constructEvent(...args, SECRET);
  await expectVerdicts((await verifierIn("'v1' &&", 'stripe-signature'))(SECRET), theirs, [
    [BODY, header, true],
    [BODY, `${sign({ secret: OTHER })},${header.split(',')[1]},v0=00`, true],
    [`${BODY} `, header, false],
    [BODY, header.replace(`${timestamp}`, timestamp + 1), false],
    ...[{ secret: OTHER }, { timestamp: timestamp - 400 }, { scheme: 'v0' }].map((each) => [
      BODY,
      sign(each),
      false,
    ]),
    ...[...header.split(','), `t=${timestamp},v1`, '', undefined].map((each) => [
      BODY,
      each,
      false,
    ]),
  ]);
});

test('Standard Webhooks', async () => {
  const { Webhook } = requireTool('standardwebhooks');
  function sign(secret, age = 0) {
    const time = new Date(Date.now() - 1000 * age);
    return {
      'webhook-id': 'msg_1',
      'webhook-timestamp': `${Math.floor(time / 1000)}`,
      'webhook-signature': new Webhook(secret).sign('msg_1', time, BODY),
    };
  }
  const headers = sign(SECRET);
  const withTags = (change) => ({
    ...headers,
    'webhook-signature': change(headers['webhook-signature']),
  });
  const verifierFor = await verifierIn('webhook-id');
  await expectVerdicts(verifierFor(SECRET), (...args) => new Webhook(SECRET).verify(...args), [
    [BODY, headers, true],
    [BODY, withTags((tag) => `${sign(OTHER)['webhook-signature']} ${tag}`), true],
    [`${BODY} `, headers, false],
    [BODY, withTags((tag) => tag.replace('v1', 'v2')), false],
    ...[
      sign(OTHER),
      sign(SECRET, 400),
      sign(SECRET, -400),
      { ...headers, 'webhook-id': 'msg_2' },
    ].map((each) => [BODY, each, false]),
    ...Object.keys(headers).map((name) => [BODY, { ...headers, [name]: undefined }, false]),
  ]);
  expect(() => verifierFor('whsec_????')).toThrow('fromBase64');
});

test('a session cookie is found in any header, and is never too large', async () => {
  const { cookieFor, userOf } = await exportsOf('__Host-session');
  const [pair, ...attributes] = cookieFor('ädä').split('; ');
  expect(attributes.sort()).toEqual([
    'HttpOnly',
    'Max-Age=86400',
    'Path=/',
    'SameSite=Lax',
    'Secure',
  ]);
  for (const header of [pair, `a=1;${pair}`, `a=1 ;  ${pair} ;b`, pair.replace(/=(.*)/, '="$1"')]) {
    expect(userOf(header), header).toBe('ädä');
  }
  for (const header of [null, '', `x${pair}`, `a="${pair}"`, `${pair}%`]) {
    expect(userOf(header), header).toBeUndefined();
  }
  expect(cookieFor('x'.repeat(3035)).indexOf(';')).toBe(4096);
  expect(() => cookieFor('x'.repeat(3036))).toThrow('over 4,096 bytes');
});

test.for(['node 26.10.0', ...providedNames.filter((name) => name.startsWith('bun')).sort()])(
  'on %s, a client notices when a file that is served turns out bad',
  (name, { skip }) => {
    const good = recipeWith('Content-Length')
      .replace("['a,b']", "['a,b'.repeat(1e6)]")
      .replace(
        /console.log.*/,
        'console.log(await received.then(({ length }) => length, () => -1));',
      )
      .replace('server.close()', 'process.exit()');
    const bad = good.replace(
      'key, stored,',
      "key, new Blob([stored.slice(0, 2e6), '!', stored.slice(2e6 + 1)]),",
    );
    const cwd = newProject({ 'good.js': good, 'bad.js': bad });
    const run = (file) => execute(provided(name, skip), [file], { cwd, env: quietRuntimes(cwd) });
    expect([run('good.js').stdout, run('bad.js').stdout]).toEqual(['3000000\n', '-1\n']);
  },
);
