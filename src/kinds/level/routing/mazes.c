/* Wide mazes: a depth-first search over a lattice of blocks, each the size of a body. */
#include "kinds/level/carve/claim.h"
#include "kinds/level/connect/dead_ends.h"
#include "kinds/level/grid/clearance.h"
#include "kinds/level/routing/routing.h"
#include "kinds/level/symmetry/mirror.h"

static constexpr int64_t COST_PER_CELL = 6;

typedef struct maze_pass {
    const wr_level_context *context;
    wr_cell_masks *masks;
    wr_bitmap unvisited; /* By block: it is free and in no maze yet. */
    wr_cell_list stack;  /* Of blocks. */
    wr_seed stream;
} maze_pass;

static wr_rect get_block_rect(const maze_pass *pass, wr_cell block) {
    int32_t wall = pass->context->level->is_thick;
    int32_t width = wr_get_corridor_width(pass->context);
    return wr_get_body_rect(
        (wr_cell){wall + block.x * (width + wall), wall + block.y * (width + wall)}, width);
}

/* Returns whether `rect` may be carved. In a mirror it must lie in the first half, clear of its
 * twin. */
static bool is_available(const maze_pass *pass, wr_rect rect) {
    const wr_level *level = pass->context->level;
    wr_rect walled = wr_inflate_rect(rect, level->is_thick);
    const wr_mirror *mirror = wr_find_mirror(level, pass->masks, (wr_cell){rect.left, rect.top});
    if (!mirror) {
        bool touches_mirror = false;
        for (unsigned corner = 0; corner < 4; corner++) {
            wr_cell cell = {corner & 1 ? walled.right - 1 : walled.left,
                            corner & 2 ? walled.bottom - 1 : walled.top};
            touches_mirror |= wr_find_mirror(level, pass->masks, cell) != NULL;
        }
        return !touches_mirror && wr_is_rect_free(level, pass->masks, rect);
    }
    int32_t end = mirror->axis == WR_X ? rect.right : rect.bottom;
    return 2 * end + level->is_thick <= wr_get_doubled_center(mirror) &&
           wr_rect_has_cell(mirror->rect, (wr_cell){rect.right - 1, rect.bottom - 1}) &&
           wr_is_rect_free(level, pass->masks, rect) &&
           wr_is_rect_free(level, pass->masks, wr_reflect_rect(mirror, rect));
}

/* Returns a bit for each direction in which the maze can continue from `block`. */
static unsigned find_open_directions(const maze_pass *pass, wr_cell block) {
    const wr_level *level = pass->context->level;
    wr_rect rect = get_block_rect(pass, block);
    const wr_mirror *mirror = wr_find_mirror(level, pass->masks, (wr_cell){rect.left, rect.top});
    unsigned directions = 0;
    for (wr_direction direction = 0; direction < 4; direction++) {
        wr_cell next = wr_step_cell(block, direction, 1);
        wr_rect target = get_block_rect(pass, next);
        bool is_open =
            wr_is_cell_set(&pass->unvisited, next) &&
            wr_find_mirror(level, pass->masks, (wr_cell){target.left, target.top}) == mirror &&
            !wr_is_any_cell_set(&pass->masks->solid, wr_unite_rects(rect, target));
        directions |= (unsigned)is_open << direction;
    }
    return directions;
}

/* Carves the maze of the blocks that can be reached from `start`, unless that is the only one. */
[[nodiscard]] static bool carve_maze(maze_pass *pass, wr_cell start) {
    wr_arena *scratch = wr_get_pass_scratch(pass->context);
    double straightness = wr_get_number(pass->context->element, WR_P_STRAIGHTNESS);
    wr_direction direction = WR_TO_EAST;
    wr_bitmap_clear_bit(&pass->unvisited, start.x, start.y);
    bool ok = WR_PUSH(scratch, &pass->stack, start);
    while (ok && pass->stack.count > 0) {
        wr_cell block = pass->stack.items[pass->stack.count - 1];
        unsigned directions = find_open_directions(pass, block);
        if (directions == 0) {
            pass->stack.count--;
            continue;
        }
        if (!(directions >> direction & 1) ||
            !wr_random_bool(wr_advance_seed(&pass->stream), straightness)) {
            direction = (wr_direction)wr_choose_set_bit(directions, wr_advance_seed(&pass->stream));
        }
        wr_cell next = wr_step_cell(block, direction, 1);
        wr_bitmap_clear_bit(&pass->unvisited, next.x, next.y);
        wr_carve_mirrored_rect(
            pass->context->level, pass->masks,
            wr_unite_rects(get_block_rect(pass, block), get_block_rect(pass, next)));
        ok = WR_PUSH(scratch, &pass->stack, next);
    }
    return ok;
}

bool wr_needs_wide_mazes(const wr_level_context *context) {
    return wr_is_connected_by_maze(context) && wr_get_kept_dead_end_fraction(context) >= 0.5;
}

bool wr_carve_wide_mazes(const wr_level_context *context, wr_cell_masks *masks) {
    const wr_level *level = context->level;
    int32_t pitch = wr_get_corridor_width(context) + level->is_thick;
    wr_cell size = {(level->width - level->is_thick) / pitch,
                    (level->height - level->is_thick) / pitch};
    maze_pass pass = {context, masks,
                      .stream = WR_DERIVE_NAMED_SEED(context->element->seed, "maze")};
    bool ok = wr_consume_budget_per_cell(context, COST_PER_CELL) &&
              wr_ensure_mask(context, &masks->claimed) &&
              wr_bitmap_init(&pass.unvisited, wr_get_pass_scratch(context), size.x, size.y);
    for (wr_cell block = {}; ok && block.y < size.y; block.y++) {
        for (block.x = 0; block.x < size.x; block.x++) {
            if (is_available(&pass, get_block_rect(&pass, block))) {
                wr_set_cell(&pass.unvisited, block);
            }
        }
    }
    for (wr_cell block = {}; ok && block.y < size.y; block.y++) {
        for (block.x = 0; ok && block.x < size.x; block.x++) {
            ok = !wr_is_cell_set(&pass.unvisited, block) || carve_maze(&pass, block);
        }
    }
    return ok;
}
