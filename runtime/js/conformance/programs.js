// Runs the programs that are compared.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { built } from "../test/built.js";

/** @import { Setup } from "deckbench-runtime" */

/**
 * Gives the lines that a program prints, and what it writes to standard error.
 * @param {string} program
 * @param {string[]} args
 * @param {string[]} [input]
 */
export function run(program, args, input = []) {
  const result = spawnSync(program, args, {
    input: input.map((line) => `${line}\n`).join(""),
    encoding: "utf8",
    maxBuffer: 2 ** 29,
    timeout: 120_000,
  });
  assert.ifError(result.error);
  assert.equal(result.status, 0, `${program} ${args.join(" ")} failed: ${result.stderr}`);
  return { lines: result.stdout.trimEnd().split("\n"), messages: result.stderr.trim() };
}

/**
 * Gives the replies of `deckbench play`, which reads the project's tables and not the export.
 * @param {string} project
 * @param {Setup} setup
 * @param {string[]} commands
 */
export function play(project, setup, commands) {
  const args = ["play", built(`projects/${project}`)];
  for (const [field, value] of Object.entries(setup)) {
    const flag = `--${field.replace("_", "-")}`;
    // `play` has no flag for cheats, since it always allows them.
    if (field !== "cheats") {
      args.push(value === true ? flag : `${flag}=${value}`);
    }
  }
  const { lines } = run(built("deckbench"), args, commands);
  assert.equal(lines.length, commands.length + 1);
  return lines;
}

/**
 * A reply is long, so a failure shows only where the first difference is.
 * @param {string} who
 * @param {string[]} found
 * @param {string[]} wanted
 * @param {string[]} commands
 */
export function assertSameReplies(who, found, wanted, commands) {
  for (const [number, reply] of wanted.entries()) {
    const other = found[number] ?? "";
    if (other !== reply) {
      let at = 0;
      while (other[at] === reply[at]) {
        at++;
      }
      const [ours, theirs] = [other, reply].map((text) => text.slice(Math.max(0, at - 100), at + 100));
      const cause = commands[number - 1]?.slice(0, 200) ?? "the start";
      assert.fail(`${who} differs in reply ${number}, to ${cause}\n  ${who}: ${ours}\n  play: ${theirs}`);
    }
  }
  assert.equal(found.length, wanted.length, `${who} gave too many replies`);
}
