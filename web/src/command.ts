/** Builds the shell command that reproduces a project's map. */
import { strToU8 } from "fflate";
import type { Edit, MapKind } from "warren-maps";

import type { Catalog } from "./catalog.js";
import { getRecipeFileName, getRerollRule, type Project } from "./project.js";

export interface Command {
    readonly line: string;
    /** The files that must exist in the command's working directory. */
    readonly files: Project["files"];
}

const CONTROL_CHARACTER = /\p{Cc}/u;

/** Quotes `text`, if necessary, so that bash and zsh read it as one literal argument. */
function quoteShellArgument(text: string): string {
    if (/^\w[\w@%+:,./=-]*$|^-[\w@%+:,./=-]+$/.test(text)) {
        return text;
    }
    if (!CONTROL_CHARACTER.test(text)) {
        return `'${text.replaceAll("'", "'\\''")}'`;
    }
    // A terminal interprets pasted control characters even inside quotes, so escape every byte.
    const bytes = [...strToU8(text)].map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`);
    return `$'${bytes.join("")}'`;
}

/** What the command depends on besides the project. */
export interface MapTraits {
    /** Undefined if the map has not been generated. */
    readonly kind: MapKind | undefined;
    readonly usesSeed: boolean;
    readonly edits: readonly Edit[];
}

/** Returns the arguments that name the recipe or saved map of `project`, and a file to create. */
function getSource(
    project: Project,
    catalog: Catalog,
): { args: string[]; files: Command["files"] } {
    if (project.savedMap) {
        return { args: ["convert", `./${project.savedMap}`], files: {} };
    }
    const catalogRecipe = catalog.get(project.name);
    const isBuiltin = catalogRecipe?.isBuiltin === true && catalogRecipe.text === project.text;
    if (isBuiltin && project.rerolls.length === 0) {
        return { args: [project.name], files: {} };
    }
    const text = isBuiltin ? `@import "${project.name}";` : project.text;
    const fileName = getRecipeFileName(project);
    return {
        args: [fileName],
        files: { [fileName]: strToU8(text + getRerollRule(project)) },
    };
}

/**
 * Returns the `warren` command that writes the map of `project` to the PNG file
 * `outputPath`. It omits a seed or a style that cannot affect that, which would be an error.
 */
export function buildCommand(
    project: Project,
    { kind, usesSeed, edits }: MapTraits,
    catalog: Catalog,
    outputPath: string,
): Command {
    const source = getSource(project, catalog);
    const args = ["warren", ...source.args, ...(usesSeed ? ["--seed", project.seed] : [])];
    const files = { ...source.files, ...project.files };
    for (const [name, value] of Object.entries(project.settings)) {
        args.push(`--${name}=${value}`);
    }
    if (project.building) {
        args.push("--enter", project.building);
    }
    if (edits.length > 0) {
        const fileName = `${project.name}.edits.json`;
        args.push("--edits", fileName);
        const lines = edits.map((edit) => JSON.stringify(edit));
        files[fileName] = strToU8(`[\n${lines.join(",\n")}\n]\n`);
    }
    if (project.style && kind !== "scene") {
        args.push("--style", project.style);
    }
    if (project.view !== "gm") {
        args.push("--view", project.view);
    }
    args.push("-o", outputPath);
    return { line: args.map(quoteShellArgument).join(" "), files };
}
