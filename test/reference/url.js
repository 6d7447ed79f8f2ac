// The canonical forms of a signed URL, step by step as docs/algorithms.md defines them.
const escaped = (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;

const encodedAnew = (text) =>
  encodeURIComponent(decodeURIComponent(text.replaceAll('+', ' '))).replace(/[!'()*]/g, escaped);

function canonicalParameter(text) {
  const [, name, value] = /^([^=]*)=?(.*)$/.exec(text);
  try {
    if (text !== '' && !/(]|%5d)=/i.test(value))
      return `${encodedAnew(name)}=${encodedAnew(value)}`;
  } catch {}
  return `!${text}`;
}

/** Of a link whose last parameter is `_sig`. */
export function formOf(link, version) {
  const url = new URL(link.startsWith('/') ? `http://host${link}` : link);
  const parameters = url.search.slice(1).split('&').slice(0, -1).map(canonicalParameter);
  if (version === 1) return `${url.pathname.replace(/[|^]/g, escaped)}?${parameters.join('&')}`;

  const scheme = url.protocol.replace(/^(http|ws)s:/, '$1:');
  const host = /^(http|ws):/.test(scheme) ? url.host.replace(/:(80|443)$/, '') : url.host;
  const path = url.pathname
    .replace(/%[\da-f]{2}/gi, (found) => found.toUpperCase())
    .replace(/[[\]|^~!'()*]/g, escaped);
  const nameOf = (parameter) => /^!?([^=]*)/.exec(parameter)[1];
  const names = [...new Set(parameters.map(nameOf))].sort();
  const sorted = names.flatMap((name) => parameters.filter((each) => nameOf(each) === name));
  const query = (parameters.length < 1000 ? sorted : parameters).join('&');
  return `${link.startsWith('/') ? '' : `${scheme}//${host}`}${path}?${query}`;
}
