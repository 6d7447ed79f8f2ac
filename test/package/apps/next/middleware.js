import { jobs } from './jobs.js';

export const config = { matcher: '/middleware' };
export const middleware = async () => Response.json(await jobs());
