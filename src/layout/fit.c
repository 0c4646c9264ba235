#include "layout/fit.h"

#include "geometry/cells.h"
#include "geometry/clip.h"
#include "geometry/measure.h"
#include "layout/boundary.h"

constexpr int SHIFT_STEP_COUNT = 4;

/* A box is fully inside if this fraction of its area is, which allows for rounding. */
constexpr double FULL_COVERAGE = 1 - 0x1p-20;

bool wr_fit_root(wr_layout *layout, const wr_element *root, wr_shape *shape) {
    if (wr_get_file(root, WR_P_BOUNDARY)) {
        return wr_read_boundary(layout, root, shape);
    }
    wr_box box = {0, 0, wr_get_length(root, WR_P_WIDTH, 0), wr_get_length(root, WR_P_DEPTH, 0)};
    *shape = (wr_shape){.box = box};
    layout->map->bounds = box;
    return true;
}

static wr_workspace get_result_workspace(wr_layout *layout) {
    return (wr_workspace){layout->arena, &layout->scratch, &layout->budget};
}

bool wr_fit_padding(wr_layout *layout, const wr_shape *shape, double padding, wr_shape *padded) {
    wr_workspace workspace = get_result_workspace(layout);
    return wr_pad_shape(&workspace, shape, padding, layout->scope.on_lattice, padded);
}

/* Narrows the interval from `*low` to `*high` to the size of `body` along `axis`, at the
 * position that the `justify` of `container` selects. */
static inline void fit_along_axis(const wr_layout *layout, const wr_element *container,
                                  const wr_element *body, wr_axis axis, double *low, double *high) {
    double available = *high - *low;
    int justify = wr_get_keyword_at(container, WR_P_JUSTIFY, axis);
    double size = wr_get_body_size(body, axis, justify, available);
    if (layout->scope.on_lattice) {
        wr_interval fitted = wr_fit_cells(container->seed, axis, justify, size,
                                          (wr_interval){(int32_t)*low, (int32_t)*high});
        *low = fitted.low;
        *high = fitted.high;
    } else if (size < available) {
        double fraction = justify == WR_RANDOM
                              ? wr_random_unit(wr_derive_justify_seed(container->seed, axis))
                              : justify / 2.0;
        *low += fraction * (available - size);
        *high = WR_MIN(*low + size, *high);
    }
}

/* Stores in `*shape` the largest connected component of the intersection of `box` and
 * `available`. */
[[nodiscard]] static bool clip_box_to_shape(const wr_workspace *workspace,
                                            const wr_shape *available, wr_box box, bool on_lattice,
                                            wr_shape *shape) {
    if (on_lattice) {
        return wr_clip_cells_to_box(workspace, available, box, shape) &&
               wr_find_largest_cell_component(workspace, shape, shape);
    }
    return wr_intersect_shapes(workspace, available, &(wr_shape){.box = box}, shape) &&
           wr_find_largest_component(workspace->arena, shape, shape);
}

/* Fits `box` into a shape that is not a box, where the justified position can be mostly outside.
 * The box is shifted in steps towards an interior point of `available` until it is fully inside.
 * Otherwise it is clipped at the step where most of it is inside. */
[[nodiscard]] static bool fit_irregular(wr_layout *layout, const wr_shape *available, wr_box box,
                                        wr_shape *shape) {
    wr_workspace temporary = {&layout->scratch, &layout->scratch, &layout->budget};
    wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
    wr_point full_shift =
        wr_subtract_points(wr_find_inner_point(available), wr_get_box_center(box));
    full_shift.x =
        wr_clamp(full_shift.x, available->box.left - box.left, available->box.right - box.right);
    full_shift.y =
        wr_clamp(full_shift.y, available->box.top - box.top, available->box.bottom - box.bottom);
    wr_shape best = {0};
    bool ok = true;
    for (int step = 0; ok && step <= SHIFT_STEP_COUNT; step++) {
        wr_point shift = wr_scale_point(full_shift, (double)step / SHIFT_STEP_COUNT);
        shift = layout->scope.on_lattice ? (wr_point){round(shift.x), round(shift.y)} : shift;
        wr_box moved = {box.left + shift.x, box.top + shift.y, box.right + shift.x,
                        box.bottom + shift.y};
        wr_shape clipped = {0};
        ok = clip_box_to_shape(&temporary, available, moved, layout->scope.on_lattice, &clipped);
        best = ok && wr_get_shape_area(&clipped) > wr_get_shape_area(&best) ? clipped : best;
        if (wr_get_shape_area(&best) >= wr_get_box_area(box) * FULL_COVERAGE) {
            break;
        }
    }
    ok = ok && wr_copy_shape(layout->arena, &best, shape);
    wr_arena_rewind(&layout->scratch, mark);
    return ok;
}

bool wr_fit_body(wr_layout *layout, const wr_element *container, const wr_element *body,
                 const wr_shape *available, wr_shape *shape) {
    if (!wr_has_value(body, WR_P_WIDTH) && !wr_has_value(body, WR_P_DEPTH) &&
        !wr_shape_is_empty(available)) {
        *shape = *available;
        return true;
    }
    wr_shape fitted = {.box = available->box};
    fit_along_axis(layout, container, body, WR_X, &fitted.box.left, &fitted.box.right);
    fit_along_axis(layout, container, body, WR_Y, &fitted.box.top, &fitted.box.bottom);
    if (wr_shape_is_box(available) || wr_shape_is_empty(&fitted)) {
        *shape = wr_shape_is_empty(&fitted) ? (wr_shape){0} : fitted;
        return true;
    }
    if (wr_get_box_width(fitted.box) == wr_get_box_width(available->box) &&
        wr_get_box_depth(fitted.box) == wr_get_box_depth(available->box)) {
        *shape = *available;
        return true;
    }
    return fit_irregular(layout, available, fitted.box, shape) || wr_fail_geometry(layout, body);
}
