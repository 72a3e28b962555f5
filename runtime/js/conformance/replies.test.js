// Long and varied games. Every reply must be the same from `deckbench play`, C, C# and WebAssembly,
// must fit the schema, and must survive the way through C#'s typed objects.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { built, contentFile, runtime } from "../test/built.js";
import { explore } from "./explore.js";
import { assertSameReplies, play, run } from "./programs.js";
import { assertValid, commandNames, eventKinds, phases, setupFields } from "./schema.js";

/** @import { Command, Reply, Setup } from "deckbench-runtime" */

const STURDY = { hp: 9000, max_hp: 9000 };

/** @type {[project: string, rounds: number, setup: Setup, opening?: Command[]][]} */
const GAMES = [
  ["advanced", 70, { seed: 1, character: "cook", ...STURDY }],
  ["advanced", 70, { seed: 2, character: "postmistress", level: 2, unlocks: 1, ...STURDY }],
  ["advanced", 12, { seed: 3, hp: 1 }],
  ["advanced", 4, { seed: 4, encounter: "luggage_rack", deck: ["clocks_go_back"], relics: [] }],
  ["spire", 100, { seed: 5, ...STURDY }],
  ["spire", 8, { seed: 6, encounter: "gremlin_gang", deck: ["bash+", "strike"], relics: [], potions: [], stacked: true }],
  // That option of the opening menu swaps the relic for another.
  ["spire", 1, { seed: 9, relics: ["burning_blood"] }, [{ cmd: "select", option: 3 }]],
  ["line", 10, { seed: 7, opponent: "random" }],
  ["board", 10, { seed: 8 }],
];

/** No row of these projects causes these, so nothing holds their fields to the schema. */
const UNSEEN_EVENT_KINDS = ["slots"];

const seen = { phases: new Set(), eventKinds: new Set(), commandNames: new Set() };

/** @param {Reply} reply */
function validate(reply) {
  assertValid("Reply", reply);
  seen.phases.add(reply.state.phase);
  for (const event of reply.events) {
    seen.eventKinds.add(event.kind);
  }
}

for (const [project, rounds, given, opening = []] of GAMES) {
  test(`all agree on ${project} with seed ${given.seed}`, async () => {
    // Any other bot first learns the game, which takes too long here.
    const setup = { cheats: true, bot: "random", ...given };
    assertValid("Setup", setup);
    const isDeckGame = project !== "line" && project !== "board";
    const content = await readFile(contentFile(project), "utf8");
    const game = await runtime.open(content, setup);
    const { commands, replies } = explore(game, opening, rounds, isDeckGame ? JSON.parse(content) : {});

    const wanted = play(project, setup, commands);
    const args = [contentFile(project), JSON.stringify(setup)];
    const csharp = run("dotnet", [built("csharp/bin/Tests/release/Tests.dll"), "pipe", ...args], commands).lines;
    const csharpRaw = csharp.filter((_, at) => at % 2 === 0);
    assertSameReplies("WebAssembly", replies, wanted, commands);
    assertSameReplies("C", run(built("pipe"), args, commands).lines, wanted, commands);
    assertSameReplies("C#", csharpRaw, wanted, commands);
    if (!isDeckGame) {
      return;
    }
    for (const [number, text] of wanted.entries()) {
      const reply = JSON.parse(text);
      validate(reply);
      assert.deepEqual(JSON.parse(csharp[2 * number + 1] ?? ""), reply, `C#'s objects differ in reply ${number}`);
      const command = commands[number - 1];
      if (command && reply.state.error === "") {
        assertValid("Command", JSON.parse(command));
        seen.commandNames.add(JSON.parse(command).cmd);
      }
      for (const legal of reply.legal ?? []) {
        seen.commandNames.add(legal.cmd);
      }
    }
  });
}

test("the runtime knows each field of the schema's set-up", async () => {
  const content = await readFile(contentFile("advanced"), "utf8");
  for (const field of setupFields) {
    // No field takes an object, and only a known one is refused for its value.
    const reply = (await runtime.open(content, { [field]: {} })).latestReply();
    validate(reply);
    assert.match(reply.state.load_error, new RegExp(`cannot be read: \`${field}\`:`));
  }
});

// If a change of the content makes this fail, give the games other seeds or more rounds.
test("the games have covered the schema", () => {
  assert.deepEqual(phases.filter((phase) => !seen.phases.has(phase)), []);
  assert.deepEqual(commandNames.filter((name) => !seen.commandNames.has(name)), []);
  assert.deepEqual(eventKinds.filter((kind) => !seen.eventKinds.has(kind) && !UNSEEN_EVENT_KINDS.includes(kind)), []);
});
