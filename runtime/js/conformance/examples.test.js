// Each example plays a whole run, and must print what `deckbench play` does for the same commands.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { built, contentFile, wasmFile } from "../test/built.js";
import { assertSameReplies, play, run } from "./programs.js";

/** @import { Reply } from "deckbench-runtime" */

const javascriptExample = fileURLToPath(new URL("../example/play-run.js", import.meta.url));

/**
 * Gives the commands that the examples' rule makes of these replies.
 * @param {string[]} replies
 */
function commandsBehind(replies) {
  const commands = [];
  for (let step = 0; 2 * step + 1 < replies.length; step++) {
    /** @type {Reply} */
    const { legal = [] } = JSON.parse(replies[2 * step + 1] ?? "");
    commands.push('{"cmd":"legal"}');
    if (legal.length > 0) {
      commands.push(JSON.stringify(legal[step % legal.length]));
    }
  }
  return commands;
}

for (const project of ["advanced", "spire"]) {
  for (const seed of [1n, 7n, 2n ** 64n - 1n]) {
    test(`the examples play ${project} with seed ${seed} as play does`, () => {
      const args = [contentFile(project), String(seed)];
      const outputs = {
        "C, linked dynamically": run(built("example-dynamic"), args),
        "C, linked statically": run(built("example-static"), args),
        "C#": run("dotnet", [built("csharp/bin/Example/release/Example.dll"), ...args]),
        JavaScript: run(process.execPath, [javascriptExample, wasmFile, ...args]),
      };
      const commands = commandsBehind(outputs.JavaScript.lines);
      const wanted = play(project, { seed }, commands);
      assert.match(JSON.parse(wanted.at(-1) ?? "").state.phase, /^(victory|defeat)$/);
      for (const [who, { lines }] of Object.entries(outputs)) {
        assertSameReplies(who, lines, wanted, commands);
      }
      // These summaries are made from the typed events.
      assert.match(outputs.JavaScript.messages, /with [1-9]\d* damage dealt/);
      assert.equal(outputs["C#"].messages.toLowerCase(), outputs.JavaScript.messages);
    });
  }
}
