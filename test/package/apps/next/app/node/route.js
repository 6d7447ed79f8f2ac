import { jobs } from '../../jobs.js';

export const GET = async () => Response.json(await jobs());
