import { createEngine } from '../index.js';

/** @type {ReturnType<typeof createEngine> | null} */
let loading = null;

self.onmessage = async ({ data: { id, route, request } }) => {
  try {
    const engine = await (loading ??= createEngine().catch((error) => {
      loading = null;
      throw error;
    }));
    const answer = await (request instanceof Blob ? engine.ask(route, {}, request) : engine.ask(route, request));
    self.postMessage({ id, answer });
  } catch (error) {
    self.postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  }
};
