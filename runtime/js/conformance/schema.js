// Holds JSON against `protocol.schema.json`.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { Ajv2020 } from "ajv/dist/2020.js";

const schema = JSON.parse(await readFile(new URL("../../protocol.schema.json", import.meta.url), "utf8"));
const ajv = new Ajv2020({ strict: true }).addSchema(schema, "protocol");

/**
 * @param {"Setup" | "Command" | "Reply"} type
 * @param {unknown} value
 */
export function assertValid(type, value) {
  const validate = ajv.getSchema(`protocol#/$defs/${type}`);
  assert.ok(validate);
  if (!validate(value)) {
    // Each member of a union that is not meant adds an error, which would bury the one that counts.
    const errors = (validate.errors ?? []).filter((error) => error.keyword !== "const");
    const lines = errors.map((error) => `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`);
    assert.fail(`not a valid ${type}:\n${[...new Set(lines)].join("\n")}`);
  }
}

/** @type {string[]} */
export const phases = schema.$defs.Phase.enum;
export const eventKinds = wordsOf("GameEvent", "kind");
export const commandNames = wordsOf("Command", "cmd");
export const setupFields = Object.keys(schema.$defs.Setup.properties);

/**
 * @param {string} union
 * @param {string} tag
 */
function wordsOf(union, tag) {
  /** @type {{ $ref: string }[]} */
  const members = schema.$defs[union].oneOf;
  return members.map(({ $ref }) => String(schema.$defs[$ref.replace("#/$defs/", "")].properties[tag].const));
}
