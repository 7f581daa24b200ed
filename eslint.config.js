import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["build", "test-results", "tests/fixtures"] },
  js.configs.recommended,
  typescript.configs.strict,
  // Scripts mix Node's globals with the page's, inside the functions they send to a browser.
  { files: ["**/*.{js,mjs}"], rules: { "no-undef": "off" } },
  {
    files: ["{tests,scripts,bench}/**/*.{ts,mjs}"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "MemberExpression[property.name=/^(toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync|globSync)$/], MemberExpression[object.type=MetaProperty][property.name=/name$/]",
          message: "Debian 12 has Node.js 18, which lacks this.",
        },
      ],
    },
  },
  {
    files: ["web/**/*.{ts,tsx}"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "react-hooks": reactHooks },
    rules: {
      "no-eval": "error",
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
);
