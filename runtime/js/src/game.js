import { seedNewRun, stringifySeeded } from "./seeds.js";

/** @import { Command, Game, Reply } from "../types/index.js" */
/** @import { Instance } from "./instance.js" */

/** @implements {Game} */
export class WasmGame {
  /** @type {Instance | null} */
  #instance;

  /** @param {Instance} instance */
  constructor(instance) {
    this.#instance = instance;
  }

  /**
   * @param {Command} command
   * @returns {Reply}
   */
  send(command) {
    const text = command.cmd === "new_run" ? stringifySeeded(command) : JSON.stringify(command);
    return JSON.parse(this.#openInstance().send(text));
  }

  /** @returns {Reply} */
  latestReply() {
    return JSON.parse(this.latestReplyRaw());
  }

  legal() {
    return this.send({ cmd: "legal" }).legal ?? [];
  }

  /** @param {string} commandJson */
  sendRaw(commandJson) {
    return this.#openInstance().send(seedNewRun(commandJson));
  }

  latestReplyRaw() {
    return this.#openInstance().reply();
  }

  close() {
    // The instance holds only this game, so the garbage collector frees all of it.
    this.#instance = null;
  }

  #openInstance() {
    if (this.#instance === null) {
      throw new Error("the game has been closed");
    }
    return this.#instance;
  }
}
