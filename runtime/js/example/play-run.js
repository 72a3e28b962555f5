// Plays a whole run, and prints each reply. Usage: node play-run.js WASM CONTENT_JSON SEED

import { readFile } from "node:fs/promises";
import { loadRuntime } from "deckbench-runtime";

const [wasmFile, contentFile, seed] = process.argv.slice(2);
if (!wasmFile || !contentFile || !seed) {
  console.error("usage: node play-run.js WASM CONTENT_JSON SEED");
  process.exit(2);
}

const runtime = await loadRuntime(readFile(wasmFile));
const game = await runtime.open(await readFile(contentFile, "utf8"), { seed: BigInt(seed) });
console.log(game.latestReplyRaw());

let damageDealt = 0;
for (let step = 0; ; step++) {
  const legal = game.legal();
  console.log(game.latestReplyRaw());

  // A real game would ask the player here.
  const command = legal[step % legal.length];
  if (!command) {
    break;
  }
  const reply = game.send(command);
  console.log(game.latestReplyRaw());

  // It would animate these. An enemy goes by its index.
  for (const event of reply.events) {
    if (event.kind === "damage" && typeof event.to === "number") {
      damageDealt += event.amount;
    }
  }
}

const { state } = game.latestReply();
game.close();
if (state.phase === "loading") {
  console.error(state.load_error);
  process.exitCode = 1;
} else {
  console.error(`${state.phase} on floor ${state.floor}, with ${damageDealt} damage dealt`);
}
