import { createEngine } from '../index.js';

/** @type {Map<string, ReturnType<typeof createEngine>>} */
const engines = new Map();

self.onmessage = async ({ data: { id, weights, method, values } }) => {
  const loading = engines.get(weights) ?? createEngine({ weights });
  engines.set(weights, loading);
  loading.catch(() => engines.delete(weights));
  try {
    self.postMessage({ id, answer: await /** @type {any} */ (await loading)[method](...values) });
  } catch (error) {
    const { message, kind } = /** @type {Error & {kind?: string}} */ (error);
    self.postMessage({ id, error: message, kind });
  }
};
