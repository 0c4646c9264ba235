#include "layout/summarize.h"

#include <string.h>

#include "recipe/recipe.h"

/* Returns the `width` and `depth` of `root`, or zeros if they depend on the seed or on a file. */
static wr_point get_constant_size(const wr_element *root) {
    bool is_known = wr_is_constant(root, WR_P_WIDTH) && wr_is_constant(root, WR_P_DEPTH) &&
                    !wr_has_value(root, WR_P_BOUNDARY) && !wr_has_value(root, WR_P_FROM);
    wr_point size = {wr_get_length(root, WR_P_WIDTH, 0), wr_get_length(root, WR_P_DEPTH, 0)};
    return is_known && size.x > 0 && size.y > 0 ? size : (wr_point){};
}

/* Returns the kind of the maps of `recipe`, or NULL if that can depend on the seed or on an element
 * below `root`. */
static const wr_map_kind_ops *find_kind(const warren_recipe *recipe, const wr_element *root,
                                        const wr_map_kind_ops *default_kind) {
    bool has_kind_display = false;
    for (size_t i = 0; i < recipe->displays.count; i++) {
        const wr_display *display = (const wr_display *)recipe->displays.items[i];
        if (display->build) {
            return display->kind;
        }
        has_kind_display |= display->kind != NULL;
    }
    if (!has_kind_display) {
        return default_kind;
    }
    const wr_display *display = wr_get_display(root);
    /* The body of a root named `world` that has no size can replace it. */
    bool is_wrapper =
        strcmp(root->style->kind.name, "world") == 0 && get_constant_size(root).x == 0;
    return !is_wrapper && wr_is_constant(root, WR_P_DISPLAY) && display->starts_map ? display->kind
                                                                                    : NULL;
}

/* Lowers the bounds of `summary` to hold for `other` too. Returns false if their kinds or their
 * level counts differ. */
static bool merge_summaries(wr_map_summary *summary, const wr_map_summary *other) {
    summary->size.x = WR_MIN(summary->size.x, other->size.x);
    summary->size.y = WR_MIN(summary->size.y, other->size.y);
    summary->min_scale = WR_MIN(summary->min_scale, other->min_scale);
    summary->level_saved_bytes = WR_MIN(summary->level_saved_bytes, other->level_saved_bytes);
    summary->vertex_count = WR_MIN(summary->vertex_count, other->vertex_count);
    summary->pixel_art_size.x = WR_MIN(summary->pixel_art_size.x, other->pixel_art_size.x);
    summary->pixel_art_size.y = WR_MIN(summary->pixel_art_size.y, other->pixel_art_size.y);
    return summary->ops == other->ops && summary->level_count == other->level_count;
}

/* As wr_summarize_recipe, for a `recipe` that has variants. */
[[nodiscard]] static bool summarize_variants(const warren_recipe *recipe,
                                             const wr_map_kind_ops *default_kind,
                                             wr_map_summary *summary) {
    *summary = (wr_map_summary){};
    bool ok = true;
    for (size_t i = 0; ok && i < recipe->variant_count; i++) {
        wr_map_summary other;
        if (recipe->variants[i] && summary->ops) {
            ok = wr_summarize_recipe(recipe->variants[i], default_kind, &other) &&
                 merge_summaries(summary, &other);
        } else if (recipe->variants[i]) {
            ok = wr_summarize_recipe(recipe->variants[i], default_kind, summary);
        }
    }
    return ok;
}

bool wr_summarize_recipe(const warren_recipe *recipe, const wr_map_kind_ops *default_kind,
                         wr_map_summary *summary) {
    if (recipe->has_only_variables) {
        return false;
    }
    if (recipe->variants) {
        return summarize_variants(recipe, default_kind, summary);
    }
    const wr_element root = {.style = recipe->root};
    *summary = (wr_map_summary){.ops = find_kind(recipe, &root, default_kind),
                                .size = get_constant_size(&root)};
    return summary->ops && (!summary->ops->summarize || summary->ops->summarize(&root, summary));
}
