#include "layout/generate.h"

#include <string.h>

#include "base/text.h"
#include "layout/fit.h"
#include "layout/nested_bound.h"
#include "layout/reroll.h"
#include "layout/text.h"
#include "layout/traversal_state.h"
#include "map/appearance.h"
#include "recipe/recipe.h"

const warren_allocator *wr_get_recipe_allocator(const warren_recipe *recipe) {
    return &recipe->arena.allocator;
}

bool wr_make_root_element(const warren_recipe *recipe, const char *seed, wr_element *root,
                          warren_error *error) {
    if (!recipe || !seed) {
        return wr_fail(error, WARREN_ERROR_USAGE, "a map needs a recipe and a seed");
    }
    if (recipe->has_only_variables) {
        return wr_fail(error, WARREN_ERROR_USAGE,
                       "a recipe compiled with only_variables makes no map; recompile it");
    }
    size_t length = strlen(seed);
    wr_seed root_seed = wr_hash_text(seed, length);
    const warren_recipe *variant = wr_select_variant(recipe, root_seed, error);
    if (!variant) {
        return false;
    }
    *root = (wr_element){variant->root, root_seed};
    return wr_get_valid_utf8_length(seed, length) == length ||
           wr_fail(error, WARREN_ERROR_INPUT, "the seed is not UTF-8 text");
}

/* Returns the `build` function of the first display in `recipe` that has one, or NULL. */
static wr_layout_function *find_build_function(const warren_recipe *recipe) {
    for (size_t i = 0; i < recipe->displays.count; i++) {
        const wr_display *display = (const wr_display *)recipe->displays.items[i];
        if (display->build) {
            return display->build;
        }
    }
    return NULL;
}

/* Returns whether `element` has a `boundary`, or an absolute `width` and `depth`. */
static bool has_own_size(const wr_element *element) {
    return wr_has_value(element, WR_P_BOUNDARY) ||
           (wr_get_length(element, WR_P_WIDTH, 0) > 0 && wr_get_length(element, WR_P_DEPTH, 0) > 0);
}

/* Sets the shape of `root` in a map that is not a scene. There, a rule named `world` that has no
 * size of its own is only a wrapper: its single body replaces it as the root if that has a size,
 * and otherwise the wrapper's `width` and `height` are the map's size. */
[[nodiscard]] static bool fit_flat_root(wr_layout *layout, wr_layout_node *root) {
    const wr_element world = root->element;
    bool is_wrapper = strcmp(world.style->kind.name, "world") == 0 && !has_own_size(&world);
    wr_element body;
    if (is_wrapper && wr_count_items(&world, WR_P_BODY) == 1 &&
        wr_make_child(&world, WR_P_BODY, 0, world.seed, NULL, &body) && has_own_size(&body)) {
        root->element = body;
    } else if (is_wrapper) {
        root->shape.box.right = wr_get_length(&world, WR_P_WIDTH, 0);
        root->shape.box.bottom = wr_get_length(&world, WR_P_HEIGHT, 0);
        layout->map->bounds = root->shape.box;
        return true;
    }
    return wr_fit_root(layout, &root->element, &root->shape);
}

/* Fails with an error if `root` has an empty shape and its display requires a size. Other displays
 * can take their size from elsewhere, such as a sketch. */
[[nodiscard]] static bool validate_root_size(wr_layout *layout, const wr_layout_node *root) {
    const wr_element *element = &root->element;
    const wr_display *display = wr_get_display(element);
    bool needs_size = display->info.is_splitter || display->is_passive;
    bool has_height_for_depth =
        wr_has_value(element, WR_P_HEIGHT) && !wr_has_value(element, WR_P_DEPTH);
    return !needs_size || !wr_shape_is_empty(&root->shape) ||
           wr_fail_at(
               layout->error, WARREN_ERROR_INPUT,
               wr_get_property_span(element, has_height_for_depth ? WR_P_HEIGHT : WR_P_WIDTH),
               "'%s' is the root, so it needs a size above 0, such as 'size: 80x50'%s",
               element->style->kind.name,
               has_height_for_depth ? "; 'height' is upwards, and the size along y is 'depth'"
                                    : "");
}

/* Adds the region of `root` to the empty tree. */
[[nodiscard]] static bool add_root_region(wr_layout *layout, const wr_layout_node *root) {
    return wr_add_regions(layout, &root->element, WR_NO_REGION, 1) != WR_NO_REGION &&
           wr_set_region_shape(layout->map->tree.items, &root->shape, layout->arena);
}

/* Sets the map's appearance, title and hook from `root`. */
[[nodiscard]] static bool read_map_properties(wr_layout *layout, const wr_element *root) {
    wr_text_subject subject = {.seed = root->seed};
    const char *title = NULL;
    return wr_begin_map_text(layout, root->seed) &&
           wr_compose_text(layout, &subject, root, WR_P_TITLE, &title) &&
           wr_compose_hook(layout, &subject, root) &&
           wr_read_appearance_properties(layout->map, root, title);
}

/* Fills the empty `layout->map`, starting from the root `element`. `seed` is recorded in the map.
 */
[[nodiscard]] static bool lay_out_root(wr_layout *layout, const char *seed, wr_element element) {
    const warren_recipe *recipe = layout->recipe;
    warren_map *map = layout->map;
    map->recipe = wr_retain_recipe(recipe);
    map->origin = &recipe->origin;
    map->element_kinds = recipe->kinds.items;
    map->element_kind_count = recipe->kinds.count;
    map->seed = wr_copy_text(layout->arena, seed, strlen(seed));

    wr_layout_node root = {.element = element};
    wr_layout_function *build = find_build_function(recipe);
    return map->seed && read_map_properties(layout, &element) &&
           wr_read_rerolls(layout, &root.element) &&
           (build ? wr_fit_root(layout, &root.element, &root.shape)
                  : fit_flat_root(layout, &root) && validate_root_size(layout, &root) &&
                        wr_check_nested_limits(layout, &root)) &&
           add_root_region(layout, &root) && (build ? build : wr_lay_out_element)(layout, &root);
}

warren_map *wr_generate_map(const warren_recipe *recipe, const char *seed,
                            const wr_generation_options *options, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_element root;
    if (!wr_make_root_element(recipe, seed, &root, error)) {
        return NULL;
    }
    const warren_allocator *allocator = wr_get_recipe_allocator(recipe);
    warren_map *map = wr_create_map(allocator);
    wr_traversal traversal = {.remaining_pass_count = options->max_pass_count};
    wr_layout layout = {.recipe = wr_select_variant(recipe, root.seed, error),
                        .request = options->request,
                        .map = map,
                        .error = error,
                        .arena = map ? &map->arena : NULL,
                        .temporary = wr_make_arena(allocator),
                        .scratch = wr_make_arena(allocator),
                        .budget = {recipe->budget},
                        .traversal = &traversal};
    bool ok = map && lay_out_root(&layout, seed, root);
    /* An unfinished map, or another part of a world, may lack regions that the recipe's map has. */
    bool is_recipe_map = traversal.remaining_pass_count > 0 && !options->request;
    ok = ok && (!is_recipe_map || wr_validate_rerolls(&layout, &root));
    wr_arena_free(&layout.scratch);
    wr_arena_free(&layout.temporary);
    if (options->consumed_budget) {
        *options->consumed_budget =
            recipe->budget + layout.budget_headroom - layout.budget.remaining;
    }
    if (!wr_error_end(error, ok) || !map) {
        warren_map_free(map);
        return NULL;
    }
    map->ops = map->ops ? map->ops : options->default_kind;
    return map;
}
