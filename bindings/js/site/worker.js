import { createEngine } from '../index.js';

/** @type {Map<string, ReturnType<typeof createEngine>>} */
const engines = new Map();

self.onmessage = async ({ data: { id, weights, route, request, file } }) => {
  const loading = engines.get(weights) ?? createEngine({ weights });
  engines.set(weights, loading);
  loading.catch(() => engines.delete(weights));
  try {
    self.postMessage({ id, answer: await (await loading).ask(route, request, file) });
  } catch (error) {
    const { message, kind } = /** @type {Error & {kind?: string}} */ (error);
    self.postMessage({ id, error: message, kind });
  }
};
