import { jobs } from '../../jobs.js';

export const runtime = 'edge';
export const GET = async () => Response.json(await jobs());
