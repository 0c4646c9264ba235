/** Decides what each opened file is, and applies it to the project. */
import type { PropertyType } from "warren-maps";

import {
    createProject,
    getImportableFiles,
    isRecipeFile,
    type Project,
    toFileStem,
    withNewFile,
    withRecipe,
} from "../project.js";
import type { Session } from "../session.js";

export interface InputFile {
    /** The path from the directory that contains what was picked or dropped. */
    readonly name: string;
    readonly bytes: Uint8Array<ArrayBuffer>;
}

/** The property types that accept a file, and the recipe to use if the current one has none. */
const TARGETS_BY_EXTENSION: Partial<Record<string, { types: PropertyType[]; recipe: string }>> = {
    geojson: { types: ["json-file"], recipe: "town" },
    json: { types: ["table-file", "json-file"], recipe: "treemap" },
    csv: { types: ["table-file"], recipe: "treemap" },
    tsv: { types: ["table-file"], recipe: "treemap" },
    txt: { types: ["text-file", "table-file"], recipe: "dungeon" },
    png: { types: ["image-file"], recipe: "maze" },
};

/** A file is searched in chunks, which overlap by more than the length of a match. */
const CHUNK_BYTES = 16 * 1024 * 1024;
const OVERLAP_BYTES = 4096;

const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** Returns whether `pattern` occurs in `bytes`, which may exceed the maximum length of a string. */
function containsPattern(bytes: Uint8Array, pattern: RegExp): boolean {
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
        if (pattern.test(decodeText(bytes.subarray(start, start + CHUNK_BYTES + OVERLAP_BYTES)))) {
            return true;
        }
    }
    return false;
}

/** Returns the lower-case extension of `name`, or "geojson" for a .json file with coordinates. */
function getEffectiveExtension({ name, bytes }: InputFile): string {
    const extension = name.replace(/^.*\./, "").toLowerCase();
    return extension === "json" && containsPattern(bytes, /"coordinates"/) ? "geojson" : extension;
}

/** Returns the directory of `path` with its final slash, or "" if it has none. */
const getDirectory = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** Returns the paths in quotes in the recipe `text`, which is in `directory`, that name files. */
function listFilePaths(text: string, directory: string): string[] {
    return [...text.matchAll(/["'](?:\.\/)?([^"'\n]+\.\w+)["']/g)].map(
        ([, path = ""]) => directory + path,
    );
}

/** Returns the file among `files` that the recipe path `path` most probably refers to. */
function findReferredFile(files: readonly InputFile[], path: string): InputFile | undefined {
    return (
        files.find(({ name }) => name === path) ??
        files.find(({ name }) => name.endsWith(`/${path}`)) ??
        files.find(({ name }) => path.endsWith(`/${name}`))
    );
}

/**
 * Adds to `project` each of `files` that its recipe, an import or a setting refers to, under the
 * path used there. Returns the new project and the files that are left.
 */
function attachReferredFiles(
    project: Project,
    files: readonly InputFile[],
): [Project, InputFile[]] {
    const attached = new Map(Object.entries(project.files));
    const unused = new Set(files);
    const paths = new Set(listFilePaths(project.text, ""));
    // A link omits large files, and then the user supplies them.
    for (const path of [project.savedMap, ...Object.values(project.settings)]) {
        if (path && !attached.has(path)) {
            paths.add(path);
        }
    }
    for (const path of paths) {
        const file = findReferredFile(files, path);
        if (file) {
            attached.set(path, file.bytes);
            unused.delete(file);
        }
        const bytes = isRecipeFile(path) ? attached.get(path) : undefined;
        for (const nested of bytes ? listFilePaths(decodeText(bytes), getDirectory(path)) : []) {
            paths.add(nested);
        }
    }
    return [{ ...project, files: Object.fromEntries(attached) }, [...unused]];
}

/** Returns `project` with `file` as a saved map or a variable's value. Throws if it is neither. */
function withOpenedFile(session: Session, project: Project, { name, bytes }: InputFile): Project {
    const { store, warren } = session;
    if (containsPattern(bytes, /"format"\s*:\s*"warren-map"/)) {
        // The suffix keeps it from replacing the latest project of a recipe with that name.
        const recipe = { name: `${toFileStem(name.replace(/\.json$/i, ""))}-saved`, text: "" };
        const { view } = project;
        return { ...createProject(recipe, ""), view, savedMap: name, files: { [name]: bytes } };
    }
    const target = TARGETS_BY_EXTENSION[getEffectiveExtension({ name, bytes })];
    const fallback = target && store.catalog.get(target.recipe);
    const candidates = fallback ? [project, store.getDraft(fallback)] : [];
    for (const candidate of candidates.filter(({ savedMap }) => !savedMap)) {
        const { variables } = warren.describe(candidate.text, {
            files: getImportableFiles(candidate),
        });
        const variable = target?.types
            .map((type) => variables.find(({ property }) => property?.type === type))
            .find(Boolean);
        if (variable) {
            return withNewFile(candidate, variables, variable, name, bytes);
        }
    }
    throw new Error(
        `${name} is not a saved map (.json), a boundary (.geojson), a table (.csv, .tsv, .json), a sketch (.txt), an image (.png) or a recipe (.css).`,
    );
}

/** Returns the recipe among `files` that no other imports, preferring the outermost. */
function findMainRecipe(files: readonly InputFile[]): InputFile | undefined {
    const recipes = files.filter(({ name }) => isRecipeFile(name));
    const importedRecipes = recipes
        .flatMap(({ name, bytes }) => listFilePaths(decodeText(bytes), getDirectory(name)))
        .map((path) => findReferredFile(recipes, path));
    return recipes
        .filter((recipe) => !importedRecipes.includes(recipe))
        .toSorted((a, b) => a.name.split("/").length - b.name.split("/").length)[0];
}

/**
 * Applies `files` as one edit. Those that the current recipe refers to are added to it. Otherwise a
 * recipe among them replaces it, and takes the files that it refers to. Each remaining file is
 * opened by its type, unless it came with a directory.
 */
export function importFiles(session: Session, files: readonly InputFile[]): void {
    let [project, unused] = attachReferredFiles(session.store.project, files);
    const recipe = findMainRecipe(unused);
    if (recipe) {
        const name = toFileStem(recipe.name.replace(/^.*\/|\.css$/gi, ""));
        const replaced = withRecipe(project, { name, text: decodeText(recipe.bytes) });
        // Files that were opened earlier remain available to a new version of the recipe.
        const earlierFiles = Object.entries(project.files).map(([name, bytes]) => ({
            name,
            bytes,
        }));
        const otherFiles = files.filter((file) => file !== recipe);
        [project, unused] = attachReferredFiles(replaced, [...otherFiles, ...earlierFiles]);
        unused = unused.filter((file) => otherFiles.includes(file) && !isRecipeFile(file.name));
    } else if (unused.length === files.length && files.every(({ name }) => name.includes("/"))) {
        throw new Error("That directory has no recipe, and no file that this recipe names.");
    }
    for (const file of unused.filter(({ name }) => !name.includes("/"))) {
        project = withOpenedFile(session, project, file);
    }
    session.store.edit(project);
}
