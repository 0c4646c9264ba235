/** Rewrites recipe syntax and command-line flags as the words that the controls show. */
import type { Variable } from "warren-maps";

import { formatTitle } from "../dom.js";

const FLAG_PATTERN = /'?--(?:no-)?([a-z][\w-]*)'?/g;

/** Returns a description of the default `value` if it is not a literal, and otherwise undefined. */
export function describeExpression(value: string): string | undefined {
    const [, name, from, to] = /^(random|drift)\(([^(),]+),\s*([^(),]+)\)$/.exec(value) ?? [];
    if (name) {
        return `${from} to ${to}`;
    }
    if (value === "auto" || value === "none") {
        return value === "auto" ? "automatic" : value;
    }
    if (/\b(choice|random)\(|\{.*\}/.test(value)) {
        return "by chance";
    }
    return /\w\(/.test(value) ? "automatic" : undefined;
}

/** Returns `value` as a field shows it: a quoted text loses its quotes. */
export function unquoteText(value: string): string {
    return /^"([^"\\]*)"$/.exec(value)?.[1] ?? value;
}

/** Returns those of `variables` whose flags `message` names, in order. */
export function findNamedVariables(message: string, variables: readonly Variable[]): Variable[] {
    const names = new Set([...message.matchAll(FLAG_PATTERN)].map(([, name]) => name));
    return [...names].flatMap((name) => variables.filter((variable) => variable.name === name));
}

/** Replaces each flag of `variables` in `message` with the label of its control. */
export function replaceFlags(message: string, variables: readonly Variable[]): string {
    return message
        .replace(FLAG_PATTERN, (flag, name: string) => {
            const suffix = flag.includes("--no-") ? " off" : "";
            const isControl = variables.some((variable) => variable.name === name);
            return isControl ? `“${formatTitle(name)}”${suffix}` : flag;
        })
        .replace(
            /the file '(.*)' was not given in options\.files/,
            "the file '$1' is missing; open or drop it",
        );
}
