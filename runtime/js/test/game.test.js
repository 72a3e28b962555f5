import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { loadRuntime } from "deckbench-runtime";
import { contentFile, runtime, wasmFile } from "./built.js";

/** @import { Reply } from "deckbench-runtime" */

const content = await readFile(contentFile("spire"), "utf8");

/** @param {Reply} reply */
function stateOf({ state }) {
  assert.ok(state.phase !== "loading", state.load_error);
  return state;
}

test("the runtime loads from a response or a module, and a failed fetch says so", async () => {
  const bytes = await readFile(wasmFile);
  for (const source of [new Response(bytes), WebAssembly.compile(bytes)]) {
    const game = await (await loadRuntime(source)).open(content, { seed: 7 });
    assert.equal(stateOf(game.latestReply()).seed, 7);
  }
  await assert.rejects(loadRuntime(new Response("", { status: 404 })), /could not be fetched: 404/);
});

test("what cannot start is a load_error", async () => {
  for (const bad of ["", '{"cards":', `${content}\0 and more`]) {
    const game = await runtime.open(bad);
    const { state } = game.send({ cmd: "end_turn" });
    assert.equal(state.phase, "loading");
    assert.notEqual(state.load_error, "");
    assert.deepEqual(game.legal(), []);
  }
  const unknown = await runtime.open(content, { character: "Zoë 🂡" });
  assert.match(unknown.latestReply().state.load_error, /Zoë 🂡/);
  await assert.rejects(runtime.open(JSON.parse(content)), /takes the text/);
});

test("a bad command is an error, and the game goes on", async () => {
  const game = await runtime.open(content, { bot: "random" });
  assert.notEqual(game.send({ cmd: "choose", node: 9999 }).state.error, "");
  // @ts-expect-error The types know the commands too.
  assert.match(game.send({ cmd: "dance" }).state.error, /no command/);
  assert.match(game.sendRaw("{"), /not a JSON command/);
  assert.match(game.sendRaw('{"cmd":"legal"}\0 and more'), /not a JSON command/);
  assert.equal(game.send({ cmd: "auto" }).state.error, "");
});

test("cheats are off unless asked for", async () => {
  const cheat = /** @type {const} */ ({ cmd: "cheat", kind: "card", card: "bash+" });
  assert.match((await runtime.open(content)).send(cheat).state.error, /cheats are off/);
  const { combat } = stateOf((await runtime.open(content, { cheats: true, encounter: "cultist" })).send(cheat));
  assert.equal(combat?.hand.find((card) => card.upgraded)?.id, "bash");
});

test("a game without a seed gets one from JavaScript", async (t) => {
  const random = t.mock.method(Math, "random", () => 0);
  for (const setup of [undefined, { seed: 0 }, { seed: 0n, hp: 5 }]) {
    assert.equal(stateOf((await runtime.open(content, setup)).latestReply()).seed, 1);
  }
  random.mock.mockImplementation(() => 1 - Number.EPSILON);
  const game = await runtime.open(content, { seed: 7 });
  assert.equal(stateOf(game.send({ cmd: "new_run" })).seed, 999_999_999);
  for (const command of ['{"cmd":"new_run"}', '\ufeff{"cmd":"new_run","seed":"0"}', '{"seed":null,"cmd":"new_run"}']) {
    assert.equal(stateOf(JSON.parse(game.sendRaw(command))).seed, 999_999_999);
  }
  assert.equal(stateOf(game.send({ cmd: "new_run", seed: 8 })).seed, 8);
});

test("a save goes on exactly in another game, even with the largest seed", async () => {
  const first = await runtime.open(content, { seed: 2n ** 64n - 1n, bot: "random" });
  first.send({ cmd: "auto", steps: 5 });
  const stored = JSON.stringify(first.send({ cmd: "save" }).save);

  const second = await runtime.open(content);
  second.send({ cmd: "load", save: JSON.parse(stored) });
  assert.match(second.latestReplyRaw(), /"seed":18446744073709551615,/);
  for (let step = 0; step < 20; step++) {
    const [command] = first.legal();
    assert.ok(command);
    assert.deepEqual(second.send(command).events, first.send(command).events);
  }
  assert.deepEqual(second.send({ cmd: "save" }).save, first.send({ cmd: "save" }).save);
});

test("a trap stops that game and no other", async (t) => {
  const instantiate = t.mock.method(WebAssembly, "instantiate");
  const spoilt = await runtime.open(content);
  const other = await runtime.open(content);
  // No input is known to cause a panic, so the game's memory is wrecked instead.
  const instance = /** @type {WebAssembly.Instance} */ (await instantiate.mock.calls[0]?.result);
  new Uint8Array(/** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer).fill(0xff);

  const reply = spoilt.send({ cmd: "legal" });
  assert.match(reply.state.load_error, /stopped by a fault in Deckbench: RuntimeError/);
  assert.deepEqual(spoilt.latestReply(), reply);
  assert.notDeepEqual(other.legal(), []);
});

test("use after close throws", async () => {
  const game = await runtime.open(content);
  game.close();
  game.close();
  assert.throws(() => game.legal(), /has been closed/);
  assert.throws(() => game.latestReply(), /has been closed/);
});
