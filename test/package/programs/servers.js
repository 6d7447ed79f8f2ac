// node servers.js FRAMEWORK
//
// Answers each request with the verdict on its link, and with the parameters as the framework reads them.
import { once } from 'node:events';
import { keyring } from 'brwhash/tokens';

const links = keyring(['s'.repeat(32)]).for('link');
const answer = (request, query) => ({ value: links.verifyUrl(request)?.value ?? null, query });
const host = '127.0.0.1';

const STARTS = {
  async express() {
    const { default: express } = await import('express');
    const mounted = (request, response) => response.json(answer(request, request.query));
    return express().use('/f', mounted).listen(0, host);
  },
  async fastify() {
    const { default: fastify } = await import('fastify');
    const app = fastify().get('/*', (request) => answer(request, request.query));
    await app.ready();
    return app.server.listen(0, host);
  },
  async hono() {
    const [{ Hono }, { serve }] = await Promise.all([import('hono'), import('@hono/node-server')]);
    const app = new Hono().get('/*', (c) => c.json(answer(c.req.raw, c.req.query())));
    return serve({ fetch: app.fetch, port: 0, hostname: host });
  },
};

const server = await STARTS[process.argv[2]]();
await once(server, 'listening');
console.log(`port ${server.address().port}`);
