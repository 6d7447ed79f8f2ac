// Signed and sealed tokens, and signed URLs.
import { keyring } from 'brwhash/tokens';
import type { Bytes } from '../peer.js';
import type { Task } from '../tasks/task.js';
import { flat, LINK, TEXTS } from './inputs.js';
import type { Hash, Platform } from './platform.js';
import { adapted, type Offer, oneOf, ourOffer, type Pair, taskOf, type Way } from './ways.js';

const DIRECTIONS = ['forth', 'back'] as const;
const HOUR = { expiresIn: '1h' } as const;

const purposeOf = (key: Bytes) => keyring([key]).for('session');

const TOKENS = [
  { methods: ['sign', 'verify'], algorithm: 'macFields', rivals: 'signers' },
  { methods: ['seal', 'open'], algorithm: 'xchacha20poly1305', rivals: 'tokenSealers' },
] as const;

export const tokenTasks = (platform: Platform): Task[] =>
  TOKENS.flatMap(({ methods, algorithm, rivals }) =>
    DIRECTIONS.flatMap((direction, i) => {
      const ours = ourOffer(algorithm, `a token's ${methods[i]}`, (key): Pair<string> => {
        const purpose = purposeOf(key);
        const [make, read] = [purpose[methods[0]], purpose[methods[1]]];
        return {
          forth: (value) => make.call(purpose, value, HOUR),
          back: (token) => read.call(purpose, token)?.value,
        };
      });
      const way = (offer: Offer<Pair<string>>) => adapted(offer, (pair) => oneOf(direction, pair));
      return TEXTS.map((input) =>
        taskOf({
          name: `${methods[0]}-token-${methods[i]}`,
          ...{ input, sizes: [100, 330, 1000, 3000], range: [1, 49_000] },
          ...{ ours: way(ours), peers: platform[rivals].map(way) },
        }),
      );
    }),
  );

/** The least that signs a URL: an HMAC of its normal form, with no expiry. */
function linksOn({ once, verify }: Hash, direction: keyof Pair<string>): Way<string> {
  if (direction === 'forth') {
    return {
      run: (url: string) => once(new URL(url).href, 'hex'),
      isRight: (tag: string, url) => verify(url, tag),
    };
  }
  return {
    before: async (url) => flat(`${url}&_sig=${await once(url, 'hex')}`),
    run(link: string) {
      const { href } = new URL(link);
      return verify(href.slice(0, -70), href.slice(-64));
    },
    isRight: (isValid: boolean) => isValid,
  };
}

export const urlTasks = ({ hashes }: Platform): Task[] =>
  DIRECTIONS.map((direction, i) =>
    taskOf({
      name: `sign-url-${['sign', 'verify'][i]}`,
      ...{ input: LINK, sizes: [60, 200, 1000], range: [50, 30_000] },
      ours: ourOffer('macFields', ['signUrl', 'verifyUrl'][i], (key): Way<string> => {
        const purpose = purposeOf(key);
        const sign = (url: string) => purpose.signUrl(url, HOUR);
        const verify = (link: string) => purpose.verifyUrl(link)?.value;
        const isValue = (value: string | undefined, url: string) =>
          `https://example.com${value}` === url;
        return direction === 'forth'
          ? { run: sign, isRight: (link: string, url) => isValue(verify(link), url) }
          : { run: verify, before: (url) => flat(sign(url)), isRight: isValue };
      }),
      peers: hashes('hmacSha256').map((offer) => ({
        ...adapted(offer, (hash) => linksOn(hash, direction)),
        call: `${offer.call} of new URL(url).href`,
      })),
    }),
  );
