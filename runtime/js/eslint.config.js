import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(js.configs.recommended, typescript.configs.strict, {
  rules: {
    eqeqeq: "error",
    "prefer-const": "error",
    // tsc already reports unknown names, and it knows the globals.
    "no-undef": "off",
  },
});
