// Reaches the engine over HTTP. The static site has its own version of this one file.

export const MAX_PLIES = 3; // the server allows no deeper search

/** @type {(route: string, request: object, signal?: AbortSignal, file?: Blob) => Promise<any>} */
export async function send(route, request, signal, file) {
  const settings = file ? `?${new URLSearchParams({ ...request })}` : '';
  const body = file ?? JSON.stringify(request);
  const response = await fetch(`/api/${route}${settings}`, { method: 'POST', body, signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response || !answer) throw new Error('The server does not answer. Is "shesh serve" still running?');
  if (!response.ok) throw Object.assign(new Error(answer.error), { kind: response.status < 500 ? 'bad input' : 'failed' });
  return answer;
}
