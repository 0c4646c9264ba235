#include "kinds/level/symmetry/halves.h"

#include "kinds/level/carve/claim.h"
#include "kinds/level/pipeline.h"
#include "kinds/level/symmetry/mirror.h"

/* Returns the first mirror of the level of `builder` that overlaps `rect`, or NULL. */
static const wr_mirror *find_overlapping_mirror(const wr_level_builder *builder, wr_rect rect) {
    const wr_mirror *mirror = NULL;
    for (wr_cell cell = {0, rect.top}; !mirror && cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; !mirror && cell.x < rect.right; cell.x++) {
            mirror = wr_find_mirror(builder->context.level, &builder->masks, cell);
        }
    }
    return mirror;
}

bool wr_halve_node(wr_layout *layout, wr_layout_node *node) {
    constexpr int LEFT_RIGHT_KEYWORD = 1;
    wr_level_builder *builder = wr_get_level_builder(layout);
    const wr_level_context *context = &builder->context;
    wr_shape shape = node->shape;
    if (!wr_reduce_to_largest_box(context, &shape) ||
        !wr_consume_budget(layout, &node->element, (int64_t)wr_get_box_area(shape.box))) {
        return false;
    }
    /* The last column and row of a region are its wall, which has no twin. */
    int32_t wall = context->level->is_thick;
    wr_rect half = wr_box_to_rect(shape.box);
    wr_mirror mirror = {
        wr_intersect_rects((wr_rect){half.left, half.top, half.right - wall, half.bottom - wall},
                           wr_get_level_interior(context->level)),
        wr_get_keyword(&node->element, WR_P_SYMMETRY) == LEFT_RIGHT_KEYWORD ? WR_X : WR_Y};
    if (wr_get_keyword(&node->element, WR_P_ODD_AXIS)) {
        int32_t *end = mirror.axis == WR_X ? &mirror.rect.right : &mirror.rect.bottom;
        *end -= (*end - (mirror.axis == WR_X ? mirror.rect.left : mirror.rect.top)) % 2 == 0;
    }
    *(mirror.axis == WR_X ? &half.right : &half.bottom) =
        (wr_get_doubled_center(&mirror) + wall) / 2;
    if (wr_rect_is_empty(mirror.rect) || wr_rect_is_empty(half)) {
        return true;
    }
    if (find_overlapping_mirror(builder, mirror.rect)) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(&node->element, WR_P_SYMMETRY),
                          "'%s' has a 'symmetry', but overlaps another element that has one; "
                          "set one of them to none",
                          node->element.style->kind.name);
    }
    node->shape = (wr_shape){.box = wr_rect_to_box(half)};
    return wr_add_mirror(context, &builder->masks, mirror);
}

bool wr_lay_out_wing(wr_layout *layout, const wr_layout_node *node) {
    wr_layout_node half = *node;
    return (!wr_has_symmetry(&node->element) ||
            (wr_halve_node(layout, &half) &&
             wr_set_region_shape(&layout->map->tree.items[half.region], &half.shape,
                                 layout->arena))) &&
           wr_get_display(&node->element)->lay_out(layout, &half);
}
