import { WasmGame } from "./game.js";
import { Instance } from "./instance.js";
import { stringifySeeded } from "./seeds.js";

/** @import * as Api from "../types/index.js" */

/** @type {typeof Api.loadRuntime} */
export async function loadRuntime(wasm) {
  const module = await compile(await wasm);
  return {
    async open(contentJson, setup = {}) {
      if (typeof contentJson !== "string") {
        throw new TypeError("open() takes the text of content.json, as a string");
      }
      // A trap spoils an instance's memory, so no two games share one.
      const { exports } = await WebAssembly.instantiate(module);
      return new WasmGame(new Instance(exports, contentJson, stringifySeeded(setup)));
    },
  };
}

/** @param {Api.Wasm} wasm */
async function compile(wasm) {
  if (wasm instanceof WebAssembly.Module) {
    return wasm;
  }
  const source = /** @type {BufferSource | Response} */ (wasm);
  if (!("ok" in source)) {
    return WebAssembly.compile(source);
  }
  if (!source.ok) {
    throw new Error(`Deckbench's runtime could not be fetched: ${source.status} ${source.url}`);
  }
  // Streaming would fail wherever a server sends the file with the wrong MIME type.
  return WebAssembly.compile(await source.arrayBuffer());
}
