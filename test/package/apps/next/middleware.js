import { jobs } from './jobs.js';
import { answer } from './links.js';

export const config = { matcher: ['/middleware', '/middleware-link/:rest*'] };
export const middleware = async (request) =>
  request.nextUrl.pathname === '/middleware' ? Response.json(await jobs()) : answer(request);
