/* The kernel of bsp-tree for boxes with integer corners. It uses integer arithmetic, and
 * branches only on whether to cut. tests/split/character_test.c compares it with the driver. */
#include "base/limits.h"
#include "layout/divider.h"
#include "split/bsp.h"

/* wr_split_settings converted to integers. The arrays are indexed by axis. */
typedef struct integer_settings {
    int32_t min_size[2];
    int32_t min_size_to_cut[2];
    int32_t max_size[2];
    int64_t max_area;
    wr_fixed_range ratio;
    wr_axis_rule axis;
    bool on_lattice;
} integer_settings;

static integer_settings make_integer_settings(const wr_split_settings *settings) {
    integer_settings limits = {.max_area = (int64_t)WR_MIN(settings->max_area, 0x1p62),
                               .ratio = wr_make_fixed_range(settings->ratio),
                               .axis = settings->axis,
                               .on_lattice = settings->on_lattice};
    for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
        limits.min_size[axis] = (int32_t)ceil(settings->min_size[axis]);
        limits.min_size_to_cut[axis] = (int32_t)ceil(2 * settings->min_size[axis]);
        limits.max_size[axis] = (int32_t)WR_MIN(settings->max_size[axis], INT32_MAX);
    }
    return limits;
}

bool wr_can_bisect_boxes(const wr_divider *divider, const wr_shape *container) {
    const wr_split_settings *settings = &divider->settings;
    return settings->splitter->is_box_bisector && !divider->counts_leaves &&
           wr_shape_is_box(container) &&
           wr_get_box_width(container->box) >= settings->min_size[WR_X] &&
           wr_get_box_depth(container->box) >= settings->min_size[WR_Y];
}

constexpr int32_t NO_CUT = 0;
constexpr int32_t NO_INTEGER_CUT = -1;

/* Chooses `*axis` and returns the offset of the cut along it. Returns NO_CUT if `rect` is a
 * leaf, and NO_INTEGER_CUT if the cut has a fractional position. */
static inline int32_t find_cut(const integer_settings *limits, wr_rect rect, bool should_split,
                               wr_seed seed, wr_axis *axis) {
    int32_t width = rect.right - rect.left;
    int32_t depth = rect.bottom - rect.top;
    should_split |= (int64_t)width * depth > limits->max_area;
    bool can_x = (should_split | (width > limits->max_size[WR_X])) &
                 (width >= limits->min_size_to_cut[WR_X]);
    bool can_y = (should_split | (depth > limits->max_size[WR_Y])) &
                 (depth >= limits->min_size_to_cut[WR_Y]);
    if (!(can_x | can_y)) {
        return NO_CUT;
    }
    *axis =
        wr_resolve_cut_axis(wr_pick_axis(limits->axis, width, depth, (uint32_t)seed), can_x, can_y);
    int32_t size = width + ((depth - width) & -(int32_t)*axis);
    int32_t min_size = limits->min_size[*axis];
    int32_t offset = wr_sample_integer_length(limits->ratio, size, min_size, size - min_size,
                                              limits->on_lattice, seed);
    return offset > 0 ? offset : NO_INTEGER_CUT;
}

static inline void init_piece(wr_region *region, wr_rect rect, uint32_t parent, uint16_t kind) {
    *region = (wr_region){.rect = rect, .parent = parent, .kind = kind, .flags = WR_REGION_PIECE};
}

/* A local copy of what the loop uses, so that the compiler knows that stores to the tree do not
 * alias it. */
typedef struct kernel_state {
    wr_region *regions;
    uint32_t region_count, max_region_count;
    wr_pending_piece *top; /* Just past the stack's last piece. */
    const wr_pending_piece *stack_end;
    double stop_chance;
    uint16_t kind;
} kernel_state;

/* Cuts `piece`, then its first half, and so on down to a leaf, pushing each second half. Returns
 * false if it reaches a piece that needs the driver. In both cases `*piece` becomes the last
 * piece reached. */
static inline bool descend_to_leaf(const wr_layout *layout, const integer_settings *limits,
                                   kernel_state *state, wr_pending_piece *piece) {
    wr_region *regions = state->regions;
    wr_rect rect = regions[piece->region].rect;
    for (;;) {
        bool should_split = wr_should_split(*piece, state->stop_chance);
        wr_axis axis = WR_X;
        int32_t cut = find_cut(limits, rect, should_split, piece->seed, &axis);
        uint32_t first = state->region_count;
        if (cut == NO_CUT) {
            return true;
        }
        if (cut == NO_INTEGER_CUT || first + 2 > state->max_region_count ||
            state->top + 1 == state->stack_end) {
            return false;
        }
        int32_t y_mask = -(int32_t)axis;
        wr_rect second = {rect.left + (cut & ~y_mask), rect.top + (cut & y_mask), rect.right,
                          rect.bottom};
        rect.right += (second.left - rect.right) & ~y_mask;
        rect.bottom += (second.top - rect.bottom) & y_mask;
        wr_region *halves = regions + first;
        regions[piece->region].first_child = first;
        regions[piece->region].child_count = 2;
        init_piece(&halves[0], rect, piece->region, state->kind);
        init_piece(&halves[1], second, piece->region, state->kind);
        state->region_count += 2;
        double target_leaf_count = should_split ? piece->target_leaf_count / 2 : 0;
        *state->top++ = (wr_pending_piece){wr_derive_child_seed(layout, piece->seed, 1),
                                           target_leaf_count, first + 1, true};
        *piece = (wr_pending_piece){wr_derive_child_seed(layout, piece->seed, 0), target_leaf_count,
                                    first, true};
    }
}

void wr_bisect_boxes(wr_divider *divider) {
    wr_layout *layout = divider->layout;
    wr_tree *tree = &layout->map->tree;
    const integer_settings limits = make_integer_settings(&divider->settings);
    const wr_pending_piece *bottom = divider->stack.items;
    kernel_state state = {.regions = tree->items,
                          .region_count = (uint32_t)tree->count,
                          .max_region_count =
                              (uint32_t)WR_MIN(tree->capacity, (size_t)WR_MAX_REGION_COUNT),
                          .top = divider->stack.items + divider->stack.count,
                          .stack_end = bottom + divider->stack.capacity,
                          .stop_chance = divider->stop_chance,
                          .kind = divider->settings.element.style->kind_index};
    wr_leaves leaves = divider->leaves ? *divider->leaves : (wr_leaves){.capacity = SIZE_MAX};
    while (state.top > bottom &&
           !(state.regions[state.top[-1].region].flags & WR_REGION_HAS_SHAPE) &&
           leaves.count < leaves.capacity) {
        wr_pending_piece piece = *--state.top;
        if (!descend_to_leaf(layout, &limits, &state, &piece)) {
            *state.top++ = piece;
            break;
        }
        if (leaves.items) {
            leaves.items[leaves.count++] = (wr_leaf){piece.region, .seed = piece.seed};
        }
    }
    if (divider->leaves) {
        *divider->leaves = leaves;
    }
    /* The driver reports an exhausted budget. */
    layout->budget.remaining -= (int64_t)(state.region_count - tree->count) * WR_REGION_COST;
    tree->count = state.region_count;
    divider->stack.count = (size_t)(state.top - bottom);
}
