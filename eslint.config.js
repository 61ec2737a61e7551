import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build/", "build-*/"] },
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 120],
      "max-lines-per-function": ["error", 70],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // What users typed must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // The tests hand functions to the browser to run.
  {
    files: ["analysis/reports/page/*.js", "tests/reports/*.mjs", "tests/studio/*.mjs"],
    languageOptions: { globals: globals.browser },
  },
];
