// shesh.h, as WebAssembly gives it: pointers into one array of bytes.
// @ts-ignore: scripts/build-web makes it
import instantiate from './shesh.js';

const ERROR_SIZE = 644, MESSAGE_AT = 4, BAD_INPUT = 2;

export class SheshError extends Error {
  /** @type {'bad input' | 'failed'} */
  kind = 'failed';
  name = 'SheshError';
}

/** @param {URL} url */
export async function download(url) {
  if (url.protocol === 'file:') {
    const files = 'node:fs/promises'; // by name, so that bundlers leave it alone
    return new Uint8Array(await (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(url));
  }
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw new SheshError(`${url} could not be downloaded`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @typedef {number | string | Uint8Array} Argument */

export class Library {
  static async load() {
    return new Library(await instantiate({ wasmBinary: await download(new URL('./shesh.wasm', import.meta.url)) }));
  }

  /** @param {any} wasm */
  constructor(wasm) {
    this.wasm = wasm;
    this.result = wasm._malloc(4);
    this.error = wasm._malloc(ERROR_SIZE);
  }

  /** @param {number} pointer */
  textAt(pointer) {
    const heap = this.wasm.HEAPU8;
    return new TextDecoder().decode(heap.subarray(pointer, heap.indexOf(0, pointer)));
  }

  /** @type {(pointer: number, size: number) => Uint8Array} a copy */
  bytesAt = (pointer, size) => this.wasm.HEAPU8.slice(pointer, pointer + size);

  /**
   * Strings and bytes are copied in for the length of the call.
   * @param {string} name
   * @param {Argument[]} values
   * @returns {number}
   */
  call(name, ...values) {
    /** @type {number[]} */
    const copies = [];
    try {
      return this.wasm[`_${name}`](...values.map((value) => {
        if (typeof value === 'number') return value;
        const bytes = typeof value === 'string' ? new TextEncoder().encode(`${value}\0`) : value;
        const copy = this.wasm._malloc(bytes.length + 1);
        if (!copy) throw new SheshError('out of memory');
        copies.push(copy);
        this.wasm.HEAPU8.set(bytes, copy);
        return copy;
      }));
    } finally {
      copies.forEach((copy) => this.wasm._free(copy));
    }
  }

  /**
   * For a function whose last argument is a shesh_error.
   * @param {string} name
   * @param {Argument[]} values
   */
  check(name, ...values) {
    const status = this.call(name, ...values, this.error);
    if (status === 0) return;
    const error = new SheshError(this.textAt(this.error + MESSAGE_AT));
    error.kind = status === BAD_INPUT ? 'bad input' : 'failed';
    throw error;
  }

  /**
   * For one that gives a pointer just before that.
   * @param {string} name
   * @param {Argument[]} values
   * @returns {number}
   */
  make(name, ...values) {
    this.check(name, ...values, this.result);
    return this.wasm.HEAPU32[this.result / 4];
  }
}
