import js from "@eslint/js";
import globals from "globals";

const PAGE = "addin/warchest/web/page";
const TEXT_ONLY = "A workbook's text must never be read as HTML. Use el() or textContent.";

export default [
  { ignores: ["**/*", "!addin/", "!addin/**"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "prefer-const": "error",
      "no-var": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"].map((property) => ({
          property,
          message: TEXT_ONLY,
        })),
      ],
    },
  },
  { files: [`${PAGE}/**/*.js`], languageOptions: { ecmaVersion: 2023, globals: globals.browser } },
  {
    files: [`${PAGE}/boot.js`],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
