import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
    { ignores: ["build*/", "dist/"] },
    js.configs.recommended,
    {
        languageOptions: { globals: globals.node },
        rules: {
            curly: "error",
            eqeqeq: "error",
            "prefer-const": "error",
        },
    },
    {
        // These files pass functions to Playwright, which evaluates them in the browser.
        files: ["tests/js/{playground,firefox}*.mjs", "tests/js/support/*.mjs", "bench/redraw.mjs"],
        languageOptions: { globals: globals.browser },
    },
    {
        files: ["examples/game/*.js", "tests/js/game.test.mjs"],
        languageOptions: { globals: globals.browser },
    },
    {
        files: ["**/*.ts"],
        extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            "@typescript-eslint/no-confusing-void-expression": [
                "error",
                { ignoreArrowShorthand: true },
            ],
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
            // Text from a link or a file must never be parsed as HTML.
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
                    property,
                })),
            ],
        },
    },
);
