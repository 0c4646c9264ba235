/** The header buttons for the built-in recipes, and the gallery dialog for the whole catalog. */
import type { CatalogRecipe } from "../catalog.js";
import { createElement, formatTitle, getElement, setUpDialog } from "../dom.js";
import { JobQueue } from "../job-queue.js";
import { type Project, withRecipe } from "../project.js";
import { withSampleData } from "../sample.js";
import type { Session } from "../session.js";

const THUMBNAIL_SIZE = { width: 540, height: 340 };
const THUMBNAIL_SEED = "7";

export function setUpGallery(session: Session): void {
    const { store, warren } = session;
    const recipes = [...store.catalog.values()];
    const cards = getElement("cards", HTMLElement);
    const dialog = setUpDialog("gallery", () => {
        if (cards.childElementCount === 0) {
            populateGallery().catch(session.showError);
        }
    });

    const createThumbnailProject = (recipe: CatalogRecipe): Project => ({
        ...withRecipe(store.project, recipe),
        seed: THUMBNAIL_SEED,
    });

    /** Creates the button that shows `canvas` and opens the map in that thumbnail. */
    function createCard(recipe: CatalogRecipe, canvas: HTMLCanvasElement): HTMLElement {
        const { name, text } = recipe;
        const onclick = (): void => {
            store.edit(createThumbnailProject(recipe));
            dialog.close();
        };
        const summary = createElement("small", {}, warren.describe(text).summary);
        return createElement(
            "button",
            { onclick },
            canvas,
            createElement("b", {}, formatTitle(name)),
            summary,
        );
    }

    /** Adds a card for every recipe, then renders the thumbnails in order. */
    async function populateGallery(): Promise<void> {
        const thumbnails = recipes.map((recipe) => ({
            recipe,
            canvas: createElement("canvas", THUMBNAIL_SIZE),
        }));
        cards.append(...thumbnails.map(({ recipe, canvas }) => createCard(recipe, canvas)));
        // A separate worker, so that edits do not cancel the thumbnails.
        const jobQueue = new JobQueue(warren.module);
        for (const { recipe, canvas } of thumbnails) {
            const patch = await jobQueue.run(
                "renderThumbnail",
                withSampleData(createThumbnailProject(recipe), warren.describe(recipe.text)),
                THUMBNAIL_SIZE,
            );
            canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(patch?.bitmap ?? null);
        }
    }

    for (const recipe of recipes.filter(({ isBuiltin }) => isBuiltin)) {
        const { name } = recipe;
        const button = createElement(
            "button",
            { onclick: () => store.edit(store.getDraft(recipe)) },
            formatTitle(name),
        );
        getElement("builtins", HTMLElement).append(button);
        session.on("edit", () => {
            const isCurrent = store.project.name === name;
            if (isCurrent && button.ariaCurrent !== "true") {
                button.scrollIntoView({ block: "nearest", inline: "center" });
            }
            button.ariaCurrent = String(isCurrent);
        });
    }
}
