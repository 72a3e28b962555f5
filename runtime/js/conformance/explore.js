// Makes up the commands for a game as it goes, so that they reach much of the engine.

/** @import { Command, Game, Reply } from "deckbench-runtime" */

/** Refusals must be the same everywhere too. */
const BAD_COMMANDS = ["nonsense", '{"cmd":"plya"}', '{"cmd":"play","card":"Zoë 🂡"}', '{"cmd":"load","save":{}}'];

const PASSED_THROUGH = ["map", "combat", "reward"];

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
 * @param {Command[]} opening
 * @param {number} rounds
 * @param {Record<string, { id: string }[]>} tables
 */
export function explore(game, opening, rounds, tables) {
  const recording = new Recording(game);
  for (const command of opening) {
    recording.send(command);
  }
  for (let round = 0; round < rounds; round++) {
    const { legal = [] } = recording.send({ cmd: "legal" });
    // A random bot seldom rests, since each card that it could upgrade is as likely.
    const chosen = legal.find(({ cmd }) => cmd === "rest") ?? legal[round % legal.length];
    recording.send(chosen ?? { cmd: "new_run", seed: round + 1 });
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
    let reply = recording.send({ cmd: "auto", steps: 1 + (round % 40) });
    // Some rounds go on to the next room that is no fight, so that the legal move falls there.
    for (let step = 0; round % 10 === 9 && step < 60 && PASSED_THROUGH.includes(reply.state.phase); step++) {
      reply = recording.send({ cmd: "auto" });
    }
  }
  for (const command of BAD_COMMANDS) {
    recording.send(command);
  }
  return recording;
}
