/** The project type, and pure functions that return edited copies of a project. */
import type { Builtin, Edit, Point, RecipeOptions, Variable, View } from "warren-maps";

/** An edit, and what it was made on. It is suspended while the map has another room there. */
export interface ProjectEdit {
    readonly edit: Edit;
    readonly cell: Point;
    /** The number and bounds of the room at `cell`, or "" if there is none. */
    readonly roomKey: string;
    /** The project's `building`. */
    readonly building: string;
}

/** Every input that determines the displayed map. */
export interface Project {
    /** The name of a catalog recipe, or of a dropped file without its extension. */
    readonly name: string;
    /** The recipe's source text. */
    readonly text: string;
    /** Values of the recipe's variables that differ from their defaults, by variable name. */
    readonly settings: Readonly<Record<string, string>>;
    /** The contents of the files that the recipe or the settings refer to, by file name. */
    readonly files: Readonly<Record<string, Uint8Array<ArrayBuffer>>>;
    /** The name in `files` of a saved map that is shown in place of a generated one, or "". */
    readonly savedMap: string;
    readonly seed: string;
    /** The paths of the regions that are generated again, in order. */
    readonly rerolls: readonly string[];
    /** The number or region path of the town's building whose interior is shown, or "". */
    readonly building: string;
    readonly edits: readonly ProjectEdit[];
    /** The drawing style, or "" for the recipe's default. */
    readonly style: string;
    readonly view: View;
}

/** The properties that say how to read one particular file, by the type of that file. */
const READER_PROPERTIES: Partial<Record<string, readonly string[]>> = {
    "json-file": ["coordinates"],
    "table-file": [
        "encoding",
        "header-row",
        "total-rows",
        "name-column",
        "value-column",
        "parent-column",
        "separator",
        "decimal-mark",
        "group-values",
    ],
};

export function createRandomSeed(): string {
    return String(Math.floor(Math.random() * 1_000_000));
}

/** Returns whether `a` and `b` have the same recipe name and building, so that a view suits both. */
export function isSameMap(a: Project, b: Project | undefined): boolean {
    return a.name === b?.name && a.building === b.building;
}

/** Returns a string that changes with the recipe, seed, building or view, but not with an edit. */
export function getMapName({ name, seed, building, view }: Project): string {
    return [name, seed, building, view].join();
}

export function isRecipeFile(fileName: string): boolean {
    return /\.css$/i.test(fileName);
}

/** Returns the recipes among the files of `project`. Describing its text reads no others. */
export function getImportableFiles({ files }: Project): Project["files"] {
    return Object.fromEntries(Object.entries(files).filter(([name]) => isRecipeFile(name)));
}

/** Returns the file name under which the library reports locations in the project's text. */
export function getRecipeFileName({ name }: Project): string {
    return `${name}.css`;
}

/** Returns the options with which the library compiles or describes the text of `project`. */
export function getRecipeOptions(project: Project): RecipeOptions {
    return { ...project.settings, files: project.files, fileName: getRecipeFileName(project) };
}

/** Returns a project for `recipe` with default settings, in the game master's view. */
export function createProject({ name, text }: Builtin, seed = createRandomSeed()): Project {
    const inputs = { settings: {}, files: {}, savedMap: "", rerolls: [], building: "", edits: [] };
    return { name, text, seed, style: "", view: "gm", ...inputs };
}

/** Switches to another recipe with default settings. Keeps the seed, the style and the view. */
export function withRecipe({ seed, style, view }: Project, recipe: Builtin): Project {
    return { ...createProject(recipe, seed), style, view };
}

/**
 * Sets the variable `name` to `value`, or resets it to its default if `value` is undefined. Removes
 * the file that the previous value referred to, if any.
 */
export function withSetting(project: Project, name: string, value?: string): Project {
    const { [name]: oldValue, ...otherSettings } = project.settings;
    const files = Object.entries(project.files).filter(
        ([file]) => file !== oldValue || file === value,
    );
    const settings = value === undefined ? otherSettings : { ...project.settings, [name]: value };
    return { ...project, settings, files: Object.fromEntries(files) };
}

/** Resets every variable. Keeps the files that only the recipe refers to, such as its imports. */
export function withDefaultSettings(project: Project): Project {
    return Object.keys(project.settings).reduce(
        (updated, name) => withSetting(updated, name),
        project,
    );
}

/** Removes the settings whose names are keys of `excluded`. */
export function withoutSettings(project: Project, excluded: ReadonlyMap<string, unknown>): Project {
    const settings = Object.entries(project.settings).filter(([name]) => !excluded.has(name));
    return { ...project, settings: Object.fromEntries(settings) };
}

/** Adds the file `fileName` to the project and sets `variable` to refer to it. */
export function withFile(
    project: Project,
    variable: string,
    fileName: string,
    contents: Uint8Array<ArrayBuffer>,
): Project {
    const updated = withSetting(project, variable, fileName);
    return { ...updated, files: { ...updated.files, [fileName]: contents } };
}

/** Like {@link withFile}, and resets those of `variables` that describe the previous file. */
export function withNewFile(
    project: Project,
    variables: readonly Variable[],
    target: Variable,
    fileName: string,
    contents: Uint8Array<ArrayBuffer>,
): Project {
    const staleProperties = READER_PROPERTIES[target.property?.type ?? ""] ?? [];
    const updated = variables
        .filter(({ property }) => property && staleProperties.includes(property.name))
        .reduce((result, { name }) => withSetting(result, name), project);
    return withFile(updated, target.name, fileName, contents);
}

/** Sanitizes `name` into a non-empty file name stem that cannot be parsed as a flag. */
export function toFileStem(name: string): string {
    return (
        name
            .replace(/[^\p{L}\p{N}_]+/gu, "-")
            .replace(/^-|-$/g, "")
            .slice(0, 60) || "map"
    );
}

/** Returns the rule that applies the rerolls of `project` on one new line, or "" if it has none. */
export function getRerollRule({ rerolls }: Project): string {
    const paths = rerolls.map((path) => JSON.stringify(path)).join(", ");
    return paths && `\n:root { reroll: ${paths}; }\n`;
}

/** Returns whether the 1-based `line` of the compiled text is that of {@link getRerollRule}. */
export function isRerollLine({ text, rerolls }: Project, line = 0): boolean {
    return rerolls.length > 0 && line === text.split("\n").length + 1;
}

/** Sets the seed and removes what applies only to the previous map, such as its edits. */
export function withNewSeed(project: Project, seed = createRandomSeed()): Project {
    return { ...project, seed, rerolls: [], building: "", edits: [] };
}
