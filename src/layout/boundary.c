#include "layout/boundary.h"

#include "geometry/clip.h"
#include "layout/boundary/units.h"
#include "recipe/recipe.h"

/* Each of the first few cuts costs as much as the repair, so that gets only a part of the budget.
 */
constexpr int64_t REPAIR_BUDGET_DIVISOR = 5;

/* Sets the map's `projection`, and its bounds to those of `shape`. Returns false if out of
 * memory. */
[[nodiscard]] static bool store_projection(wr_layout *layout, wr_projection projection,
                                           const wr_shape *shape) {
    layout->map->bounds = shape->box;
    layout->map->projection = wr_copy_items(layout->arena, &projection, 1, sizeof projection);
    return layout->map->projection != NULL;
}

bool wr_read_boundary(wr_layout *layout, const wr_element *root, wr_shape *shape) {
    const wr_file *file = wr_get_file(root, WR_P_BOUNDARY);
    wr_source_outline outline;
    wr_projection projection;
    if (!wr_read_source_outline(file, &layout->temporary, &outline, layout->error) ||
        !wr_choose_projection(layout, root, &outline, &projection)) {
        return false;
    }
    for (size_t i = 0; i < outline.points.count; i++) {
        outline.points.items[i] = wr_project_to_map(&projection, outline.points.items[i]);
    }
    wr_polygon rings = {outline.rings.items, (uint32_t)outline.rings.count};
    int64_t repair_limit = layout->recipe->budget / REPAIR_BUDGET_DIVISOR;
    wr_budget budget = {repair_limit};
    wr_workspace workspace = {layout->arena, &layout->scratch, &budget};
    bool is_repaired = wr_repair_polygon(&workspace, &rings, shape);
    layout->budget.remaining -= repair_limit - WR_MAX(budget.remaining, 0);
    if (!is_repaired) {
        return wr_budget_is_exhausted(&budget) &&
               wr_fail(layout->error, WARREN_ERROR_LIMIT,
                       "repairing the boundary in '%s' exceeds a fifth of the work budget; "
                       "simplify it, or raise the 'budget' option",
                       file->path);
    }
    if (wr_shape_is_empty(shape)) {
        return wr_fail_in_file(
            layout->error, file->path, 0,
            "its polygons enclose no area: their points lie on a line, or holes fill them");
    }
    return store_projection(layout, projection, shape);
}

bool wr_rescale_boundary(wr_layout *layout, double factor, wr_shape *shape) {
    wr_region *root = layout->map->tree.items;
    wr_projection projection = *layout->map->projection;
    projection.scale = wr_scale_point(projection.scale, factor);
    *shape = wr_get_region_shape(root);
    return wr_transform_shape(layout->arena, shape, (wr_point){factor, 0}, (wr_point){0, 0},
                              shape) &&
           wr_set_region_shape(root, shape, layout->arena) &&
           store_projection(layout, projection, shape);
}
