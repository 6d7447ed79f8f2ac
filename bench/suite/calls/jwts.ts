// JWTs. Each library prepares its key once, and checks the algorithm and the expiry.
import { jwt } from 'brwhash/jwt';
import type { Bytes } from '../peer.js';
import type { Task } from '../tasks/task.js';
import { type Claims, claimsOf, flat, TEXTS } from './inputs.js';
import type { Platform } from './platform.js';
import { adapted, ourOffer, type Pair, taskOf, type Way } from './ways.js';

function ours(key: Bytes): Pair<Claims, string> {
  const { sign, verify } = jwt(key);
  return { forth: (claims) => sign(claims, { expiresIn: '1h' }), back: verify };
}

const holdsAll = (found: unknown, claims: Claims): boolean =>
  Object.entries(claims).every(([name, value]) => (found as Claims)[name] === value);

const WAYS = {
  sign: ({ forth }: Pair<Claims, string>, key: Bytes): Way<Claims> => ({
    run: forth,
    isRight: (token: string, claims) => holdsAll(jwt(key).verify(token), claims),
  }),
  verify: ({ forth, back }: Pair<Claims, string>): Way<Claims> => ({
    run: back,
    before: async (claims) => flat(await forth(claims)),
    isRight: holdsAll,
  }),
};

export const jwtTasks = ({ jwts }: Platform): Task[] =>
  Object.entries(WAYS).flatMap(([method, way]) =>
    TEXTS.map((text) =>
      taskOf({
        name: `jwt-${method}`,
        ...{ input: claimsOf(text), sizes: [100, 500, 2000], range: [50, 30_000] },
        ours: adapted(ourOffer('hmacSha256', `a JWT's ${method}`, ours), way),
        peers: jwts.map((offer) => adapted(offer, way)),
      }),
    ),
  );
