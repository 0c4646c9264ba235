/** The recipes bundled with the playground: the built-in recipes, followed by the examples. */
import type { Builtin } from "warren-maps";

export interface CatalogRecipe extends Builtin {
    readonly isBuiltin: boolean;
}

type Named = Pick<Builtin, "name">;

/** Recipes by name, in display order. */
export type Catalog = ReadonlyMap<string, CatalogRecipe>;

/** These recipes are listed first, in this order. */
const FEATURED_RECIPE_NAMES = [
    "dungeon",
    "undercity",
    "maze",
    "world",
    "town",
    "building",
    "village",
];

const examples = import.meta.glob<string>("../../examples/**/*.css", {
    query: "?raw",
    import: "default",
    eager: true,
});

/** Returns a comparator that orders items by the index of their name in `names`, unlisted last. */
export function createNameComparator(names: readonly string[]): (a: Named, b: Named) => number {
    const getSortKey = ({ name }: Named): number =>
        names.includes(name) ? names.indexOf(name) : names.length;
    return (a, b) => getSortKey(a) - getSortKey(b);
}

/** Builds the catalog from `builtins` and the recipes in examples/. */
export function createCatalog(builtins: readonly Builtin[]): Catalog {
    const recipes = [
        ...builtins
            .toSorted(createNameComparator(FEATURED_RECIPE_NAMES))
            .map((recipe) => ({ ...recipe, isBuiltin: true })),
        ...Object.entries(examples).map(([path, text]) => ({
            name: path.replace(/^.*\/|\.css$/g, ""),
            text,
            isBuiltin: false,
        })),
    ];
    return new Map(recipes.map((recipe) => [recipe.name, recipe]));
}
