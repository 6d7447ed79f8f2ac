import { answer } from '../../../links.js';

export const GET = (request) => answer(request);
