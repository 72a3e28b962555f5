// WebAssembly has no source of chance. Left to pick a seed, it would pick the same on every page.

/** @import { Seed } from "../types/index.js" */

const LARGEST_FRESH_SEED = 999_999_999;

/**
 * Gives a set-up or a `new_run` as JSON, with a fresh seed if it has none.
 * @param {{ seed?: Seed }} fields
 */
export function stringifySeeded({ seed, ...others }) {
  const chosen = isMissing(seed) ? 1 + Math.floor(Math.random() * LARGEST_FRESH_SEED) : seed;
  // JSON.stringify refuses a bigint, so the seed is spelt apart.
  const spelt = typeof chosen === "bigint" ? String(chosen) : JSON.stringify(chosen);
  const rest = JSON.stringify(others).slice(1);
  return `{"seed":${spelt}${rest === "}" ? "" : ","}${rest}`;
}

/**
 * Gives a fresh seed to a `new_run` that has none. Any other text stays as it is.
 * @param {string} commandJson
 */
export function seedNewRun(commandJson) {
  let command;
  try {
    command = JSON.parse(commandJson.trim());
  } catch {
    // The runtime will say what is wrong with it.
    return commandJson;
  }
  return command?.cmd === "new_run" && isMissing(command.seed) ? stringifySeeded(command) : commandJson;
}

/**
 * The runtime also reads `"0"` and `""` as no seed.
 * @param {unknown} seed
 */
function isMissing(seed) {
  return Number(seed ?? 0) === 0;
}
