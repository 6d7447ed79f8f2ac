import { answer } from '../../../links.js';

export const runtime = 'edge';
// Next.js appends the path's parameters to the query of an edge route.
export const GET = (request) => answer(request, { ignore: ['rest'] });
