/** Compiles, generates and draws a project, caching the result of the latest revision. */
import type { Drawing, Edit, Recipe, ViewOptions, Warren, WarrenMap } from "warren-maps";

import { listFileIds } from "../files/identity.js";
import { getRecipeOptions, getRerollRule, type Project } from "../project.js";
import { applyEdits } from "./edits.js";

/** A project and its edit counter. Jobs receive copies, so object identity cannot be used. */
export type ProjectRevision = Project & { readonly revision: number };

export interface Build {
    /** Undefined for a saved map, and for the interior of a town's building. */
    readonly recipe: Recipe | undefined;
    readonly map: WarrenMap;
    /** Those of the project's edits that fit the map. */
    readonly appliedEdits: readonly Edit[];
    readonly drawing: Drawing;
}

let cachedBuild: (Build & { revision: number }) | undefined;

/** Returns `load` with a cache of one result, so that a new seed or style parses no file again. */
function cacheByInputs<T>(
    load: (warren: Warren, project: Project) => T,
): (warren: Warren, project: Project) => T {
    let cached: { key: string; result: T } | undefined;
    return (warren, project) => {
        const { name, text, settings, rerolls, savedMap, files } = project;
        const key = JSON.stringify([name, text, settings, rerolls, savedMap, listFileIds(files)]);
        if (cached?.key !== key) {
            cached = { key, result: load(warren, project) };
        }
        return cached.result;
    };
}

export function getViewOptions(project: Project): ViewOptions {
    return { style: project.style || undefined, view: project.view };
}

/** Compiles the recipe of `project` with its settings and files. */
export const compileProject = cacheByInputs((warren, project): Recipe => {
    const { name } = project;
    const text = project.text + getRerollRule(project);
    // Compile an unedited built-in recipe by name, because a saved map records the difference.
    const isBuiltin = warren.recipes.some((recipe) => recipe.name === name && recipe.text === text);
    return warren.compile(isBuiltin ? name : text, getRecipeOptions(project));
});

/** Draws `map` in the project's style and view. A scene needs "pixels": "vector" is its plan. */
export function drawMap(map: WarrenMap, project: Project): Drawing {
    return map.draw({
        ...getViewOptions(project),
        medium: map.kind === "scene" ? "pixels" : "vector",
    });
}

/** Opens the saved map of `project`. Throws if a link has omitted its file. */
const openSavedMap = cacheByInputs((warren, { files, savedMap }): WarrenMap => {
    const bytes = new Map(Object.entries(files)).get(savedMap);
    if (!bytes) {
        throw new Error(`${savedMap} is too large for a link; open or drop that file.`);
    }
    return warren.open(bytes, savedMap);
});

/** Generates or opens the map of `project`, applies its edits and draws it. */
export function createBuild(warren: Warren, project: Project): Build {
    const recipe = project.savedMap ? undefined : compileProject(warren, project);
    const original = recipe?.generate(project.seed) ?? openSavedMap(warren, project);
    const { building } = project;
    const { map, appliedEdits } = applyEdits(
        building ? original.enter(building) : original,
        project.edits.filter((edit) => edit.building === building),
    );
    const drawing = drawMap(map, project);
    return { recipe: building ? undefined : recipe, map, appliedEdits, drawing };
}

/** Like {@link createBuild}, from the cache if the revision of `project` matches. */
export function buildProject(warren: Warren, project: ProjectRevision): Build {
    if (cachedBuild?.revision !== project.revision) {
        if (cachedBuild?.recipe) {
            cachedBuild.map.release(); // Reusing its memory avoids page faults.
        }
        cachedBuild = { revision: project.revision, ...createBuild(warren, project) };
    }
    return cachedBuild;
}
