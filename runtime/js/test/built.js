// Where `runtime/check` has put the things that the tests run.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { loadRuntime } from "deckbench-runtime";

/** @param {string} name */
export function built(name) {
  const folder = process.env.DECKBENCH_CHECK_DIR;
  assert.ok(folder, "these tests are started by runtime/check");
  return join(folder, name);
}

/** @param {string} project */
export function contentFile(project) {
  return built(`exports/${project}/content.json`);
}

export const wasmFile = built("deckbench_runtime.wasm");
export const runtime = await loadRuntime(readFile(wasmFile));
