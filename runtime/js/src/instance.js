/** @import { Reply } from "../types/index.js" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} deckbench_alloc
 * @property {(bytes: number, length: number) => void} deckbench_free
 * @property {(content: number, setup: number) => number} deckbench_open
 * @property {(game: number, command: number) => number} deckbench_send
 * @property {(game: number) => number} deckbench_reply
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One instance of the WebAssembly module with one game in it. It takes and gives JSON text. */
export class Instance {
  #exports;
  #game = 0;
  /**
   * After a trap nothing in the instance can be trusted, so this is every later reply.
   * @type {string | null}
   */
  #failure = null;

  /**
   * @param {WebAssembly.Exports} exports
   * @param {string} contentJson
   * @param {string} setupJson
   */
  constructor(exports, contentJson, setupJson) {
    this.#exports = /** @type {Exports} */ (/** @type {unknown} */ (exports));
    const content = encode(contentJson);
    const setup = encode(setupJson);
    this.#guarded(() => {
      this.#game = this.#lend(content, (contentAt) =>
        this.#lend(setup, (setupAt) => this.#exports.deckbench_open(contentAt, setupAt)),
      );
      return "";
    });
  }

  /** @param {string} commandJson */
  send(commandJson) {
    const command = encode(commandJson);
    return this.#guarded(() => this.#read(this.#lend(command, (at) => this.#exports.deckbench_send(this.#game, at))));
  }

  reply() {
    return this.#guarded(() => this.#read(this.#exports.deckbench_reply(this.#game)));
  }

  /** @param {() => string} call */
  #guarded(call) {
    try {
      return this.#failure ?? call();
    } catch (trap) {
      const cause = `the game was stopped by a fault in Deckbench: ${trap}`;
      /** @type {Reply} */
      const reply = { state: { version: 1, phase: "loading", error: "", load_error: cause }, events: [] };
      this.#failure = JSON.stringify(reply);
      return this.#failure;
    }
  }

  /**
   * Puts `bytes` and a final zero into the instance's memory for the length of one call.
   * @param {Uint8Array} bytes
   * @param {(address: number) => number} call
   */
  #lend(bytes, call) {
    const address = this.#exports.deckbench_alloc(bytes.length + 1);
    this.#memoryFrom(address).set(bytes);
    const result = call(address);
    this.#exports.deckbench_free(address, bytes.length + 1);
    return result;
  }

  /** @param {number} address */
  #read(address) {
    const bytes = this.#memoryFrom(address);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /**
   * A view dies when the memory grows, so none is kept. An address arrives with a sign.
   * @param {number} address
   */
  #memoryFrom(address) {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0);
  }
}

/**
 * A zero would cut the text short, so it is spelt as JSON's escape: inside a string that means the
 * same, and elsewhere it is refused.
 * @param {string} json
 */
function encode(json) {
  return encoder.encode(json.replaceAll("\0", "\\u0000"));
}
