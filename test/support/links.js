// Sends signed links to a server on this machine, which answers as programs/servers.js does.
import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { keyring } from 'brwhash/tokens';
import { expect } from 'vitest';

const links = keyring(['s'.repeat(32)]).for('link');

/** Gives the path and the query. */
export const linkTo = (url) =>
  links.signUrl(url, { expiresIn: '1h' }).replace(/^https:\/\/[^/]*/, '');

/** Unlike `fetch`, this sends the path as it is. A request that the server refuses has no value. */
export async function answerTo(port, path, host = 'a.example') {
  const [response] = await once(
    get({ host: '127.0.0.1', port, path, headers: { host } }),
    'response',
  );
  const body = await text(response);
  return response.statusCode === 200 ? JSON.parse(body) : { value: null };
}

export async function expectLinksToHold(port, route) {
  const isValid = async (...request) => (await answerTo(port, ...request)).value !== null;
  for (const rest of [
    '',
    '/scan[1] (é)~100%.pdf',
    '?a=1&b=2&a=3',
    '?2=b&1=a&flag&&q=a+b,c/d:é&x[]=1&x[]=2&y=100%&z=a]=b&=e',
  ]) {
    for (const origin of ['', 'https://a.example']) {
      const link = linkTo(origin + route + rest);
      expect(await isValid(link), link).toBe(true);
      expect(await isValid(link, 'b.example'), link).toBe(origin === '');
      expect(await isValid(`${link}&admin=1`), link).toBe(false);
    }
  }

  const link = linkTo(`https://a.example${route}/scan[1].pdf?file=a&n=1&n=2`);
  expect(await isValid(link.replace('%5B1%5D', '[1]'), 'a.example:443')).toBe(true);
  expect(await isValid(link.replace('file=a&n=1', 'n=1&file=a'))).toBe(true);
  expect(await isValid(link.replace('n=1&n=2', 'n=2&n=1'))).toBe(false);
  expect(await isValid(link, 'a.example:8443')).toBe(false);
  expect(await isValid(`http://a.example${link}`, 'b.example')).toBe(false);

  // A framework may drop the fragment before the application sees any of it.
  const { value, query } = await answerTo(port, `${link}#&admin=1&file=b`);
  if (value !== null) expect([query.file, query.admin]).toEqual(['a', undefined]);
}
