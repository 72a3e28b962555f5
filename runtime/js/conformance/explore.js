// Makes up the commands for a game as it goes, so that they reach much of the engine.

/** @import { Command, Game, Reply } from "deckbench-runtime" */

/** Refusals must be the same everywhere too. */
const BAD_COMMANDS = ["nonsense", '{"cmd":"plya"}', '{"cmd":"play","card":"Zoë 🂡"}', '{"cmd":"load","save":{}}'];

/** Sends commands to a game, and keeps them with their replies. */
class Recording {
  /** @type {string[]} */
  commands = [];
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.replies = [game.latestReplyRaw()];
  }

  /**
   * @param {Command | string} command
   * @returns {Reply}
   */
  send(command) {
    const text = typeof command === "string" ? command : JSON.stringify(command);
    const reply = this.#game.sendRaw(text);
    this.commands.push(text);
    this.replies.push(reply);
    return JSON.parse(reply);
  }
}

/**
 * Each round makes one legal move, and then lets the bot make several. Cheats bring in the rows of
 * `tables` one after another, since a few runs would meet too few of them.
 * @param {Game} game
 * @param {number} rounds
 * @param {Record<string, { id: string }[]>} tables
 */
export function explore(game, rounds, tables) {
  const recording = new Recording(game);
  for (let round = 0; round < rounds; round++) {
    const { legal = [] } = recording.send({ cmd: "legal" });
    recording.send(legal[round % legal.length] ?? { cmd: "new_run", seed: round + 1 });
    for (const kind of /** @type {const} */ (["card", "relic", "potion", "event"])) {
      const rows = tables[`${kind}s`] ?? [];
      const row = rows[Math.floor((round * rows.length) / rounds)];
      if (row && (kind === "card" || round % 4 === 0)) {
        recording.send({ cmd: "cheat", kind, [kind]: row.id });
      }
    }
    if (round % 20 === 10) {
      const { save = {} } = recording.send({ cmd: "save" });
      recording.send({ cmd: "auto" });
      recording.send({ cmd: "load", save });
    }
    recording.send({ cmd: "auto", steps: 1 + (round % 40) });
  }
  for (const command of BAD_COMMANDS) {
    recording.send(command);
  }
  return recording;
}
