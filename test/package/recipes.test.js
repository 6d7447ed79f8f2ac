// The webhook recipes in the docs, beside each service's own package.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { blocksIn } from '../support/docs.js';
import { newProject } from '../support/project.js';
import { provided } from '../support/provided.js';

const BODY = '{"text":"naïve 🌲"}';
const SECRET = `whsec_${btoa('a secret of twenty-four!')}`;
const OTHER = `whsec_${btoa('one that was replaced...')}`;

const tools = () => createRequire(join(provided('npm tools'), 'user.js'));

async function verifierIn(mark) {
  const recipe = blocksIn('docs/recipes.md', 'js').find((code) => code.includes(mark));
  const path = join(newProject({ 'recipe.js': recipe }), 'recipe.js');
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const { verifierFor } = await import(pathToFileURL(path));
  log.mockRestore();
  expect(() => verifierFor('')).toThrow('must not be empty');
  return verifierFor;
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
    (await verifierIn('sha256='))(SECRET),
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
  const { webhooks } = tools()('stripe');
  const timestamp = Math.floor(Date.now() / 1000);
  const sign = (options) =>
    webhooks.generateTestHeaderString({ payload: BODY, secret: SECRET, timestamp, ...options });
  const header = sign();
  const theirs = (...args) => webhooks.constructEvent(...args, SECRET);
  await expectVerdicts((await verifierIn("'v1' &&"))(SECRET), theirs, [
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
  const { Webhook } = tools()('standardwebhooks');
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
