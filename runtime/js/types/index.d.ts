import type { Command, Reply, Setup } from "./protocol.js";

export type * from "./protocol.js";

/**
 * Compiles `deckbench_runtime.wasm`, given as its bytes or as what `fetch` returns. Do it once, and
 * open any number of games from the result.
 */
export function loadRuntime(wasm: Wasm | PromiseLike<Wasm>): Promise<Runtime>;

export type Wasm = BufferSource | Response | WebAssembly.Module;

export interface Runtime {
  /**
   * Starts a game from the text of an exported `content.json`. If it cannot start, each reply has
   * the phase `loading`, and the cause as its `load_error`.
   */
  open(contentJson: string, setup?: Setup): Promise<Game>;
}

/** A game in play. A refused command throws nothing: the reply's state has the cause as `error`. */
export interface Game {
  /** Carries out one command of the deck game. */
  send(command: Command): Reply;
  /** Gives the latest reply again. At first, that tells how the game starts. */
  latestReply(): Reply;
  /** Sends `legal`, and gives the moves that can be sent now. There are none once the game has ended. */
  legal(): Command[];
  /** Carries out one command of any rule set, as JSON text. */
  sendRaw(commandJson: string): string;
  /** Gives the latest reply again, as JSON text. */
  latestReplyRaw(): string;
  /** Lets go of the game's memory. Any later use throws. */
  close(): void;
}
