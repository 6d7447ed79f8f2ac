// Signed links in real requests. next.test.js sends them through Next.js.
import { expect, test } from 'vitest';
import { answerTo, expectLinksToHold, linkTo } from '../support/links.js';
import { startUntil } from '../support/process.js';
import { addPackages, newProject } from '../support/project.js';

test.each(['express', 'fastify', 'hono'])('%s', async (name) => {
  const cwd = newProject();
  addPackages(cwd, name, '@hono/node-server');
  const [, port] = await startUntil(/^port (\d+)/, process.execPath, ['servers.js', name], { cwd });
  await expectLinksToHold(port, '/f');

  const link = linkTo('/f?file=a');
  expect(await answerTo(port, link)).toMatchObject({ value: '/f?file=a', query: { file: 'a' } });
  expect((await answerTo(port, `${link}#&admin=1&file=b`)).value).toBeNull();
});
