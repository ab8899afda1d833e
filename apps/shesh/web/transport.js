// Reaches the engine over HTTP. The static site has its own version of this one file.

/** @type {(route: string, request: object | Blob, signal: AbortSignal) => Promise<any>} */
export async function send(route, request, signal) {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  const response = await fetch(`/api/${route}`, { method: 'POST', body, signal }).catch(() => {
    throw signal.reason ?? new Error('The server does not answer. Is "shesh serve" still running?');
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
