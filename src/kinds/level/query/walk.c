#include "kinds/level/query/walk.h"

#include "base/error.h"
#include "kinds/level/types/door_types.h"

bool wr_init_walker(wr_walker *walker, const warren_grid *grid, uint32_t *distances) {
    *walker = (wr_walker){.grid = grid, .scratch = wr_make_arena(&grid->arena.allocator)};
    walker->exit_masks = WR_NEW(&walker->scratch, uint8_t, grid->cell_count);
    walker->queue = WR_NEW(&walker->scratch, uint32_t, grid->cell_count);
    walker->distances =
        distances ? distances : WR_NEW(&walker->scratch, uint32_t, grid->cell_count);
    return walker->exit_masks && walker->queue && walker->distances;
}

void wr_visit_door_steps(const wr_level *level, const wr_door *door,
                         void (*visit)(void *user, uint32_t cell_index, wr_direction direction),
                         void *user) {
    for (int32_t i = 0; i < 4 * wr_get_door_width(door); i++) {
        wr_cell cell = wr_get_door_cell(door, i / 4);
        wr_direction side = (wr_direction)(i % 4);
        wr_cell neighbor = wr_step_cell(cell, side, 1);
        if ((level->is_thick || side == (wr_direction)door->side) &&
            wr_level_is_floor(level, cell.x, cell.y) &&
            wr_level_is_floor(level, neighbor.x, neighbor.y)) {
            visit(user, wr_get_cell_index(level, neighbor), wr_rotate_clockwise(side, 2));
            visit(user, wr_get_cell_index(level, cell), side);
        }
    }
}

/* Returns whether `door` stops a walk with `options`. */
static bool is_door_closed(const wr_door *door, const warren_walk_options *options) {
    if (options->avoids_secret_doors && wr_get_door_type(door)->is_secret) {
        return true;
    }
    bool is_locked = options->avoids_locked_doors && door->lock > 0;
    for (size_t i = 0; is_locked && i < options->key_count; i++) {
        is_locked = options->keys[i] != door->lock;
    }
    return is_locked;
}

/* A visitor that removes a step from the exit masks `user`. */
static void forbid_step(void *user, uint32_t cell_index, wr_direction direction) {
    ((uint8_t *)user)[cell_index] &= (uint8_t)~(1U << direction);
}

/* Fills `walker->exit_masks` with the steps that no closed door stops. */
static void close_doors(wr_walker *walker, const warren_walk_options *options) {
    const wr_level *level = walker->grid->level;
    memcpy(walker->exit_masks, walker->grid->exit_masks, walker->grid->cell_count);
    for (size_t i = 0; i < level->doors.count; i++) {
        if (is_door_closed(&level->doors.items[i], options)) {
            wr_visit_door_steps(level, &level->doors.items[i], forbid_step, walker->exit_masks);
        }
    }
}

void wr_search_grid(wr_walker *walker, const warren_cell *sources, size_t source_count,
                    const warren_walk_options *options, const warren_cell *target) {
    const warren_grid *grid = walker->grid;
    const warren_walk_options defaults = {};
    options = options ? options : &defaults;
    close_doors(walker, options);
    uint32_t *distances = walker->distances;
    uint32_t *tail = walker->queue;
    memset(distances, 0xff, grid->cell_count * sizeof *distances);
    for (size_t i = 0; i < source_count; i++) {
        uint32_t index = wr_get_cell_index(grid->level, wr_from_public_cell(sources[i]));
        if (grid->contents[index] != WR_CONTENT_ROCK && distances[index] != 0) {
            distances[index] = 0;
            *tail++ = index;
        }
    }
    uint32_t target_index =
        target ? wr_get_cell_index(grid->level, wr_from_public_cell(*target)) : WARREN_NONE;
    wr_cell_content max_content =
        options->ignores_obstacles ? WR_CONTENT_OBSTACLE : WR_CONTENT_PASSABLE;
    wr_index_offsets offsets = wr_get_index_offsets((uint32_t)grid->level->width);
    for (const uint32_t *head = walker->queue; head < tail && *head != target_index; head++) {
        for (unsigned exits = walker->exit_masks[*head] & WR_EXIT_BITS; exits; exits &= exits - 1) {
            uint32_t next = *head + offsets.by_direction[wr_find_lowest_bit(exits)];
            if (distances[next] == WARREN_NONE &&
                (grid->contents[next] <= max_content || next == target_index)) {
                distances[next] = distances[*head] + 1;
                *tail++ = next;
            }
        }
    }
}

wr_direction wr_get_descent(const wr_walker *walker, wr_cell cell) {
    uint32_t index = wr_get_cell_index(walker->grid->level, cell);
    wr_index_offsets offsets = wr_get_index_offsets((uint32_t)walker->grid->level->width);
    wr_direction direction = WR_TO_WEST;
    while (!(walker->exit_masks[index] >> direction & 1) ||
           walker->distances[index + offsets.by_direction[direction]] !=
               walker->distances[index] - 1) {
        direction++;
        WR_ASSERT(direction <= WR_TO_SOUTH);
    }
    return direction;
}

bool wr_append_shortest_path(wr_walker *walker, warren_cell from, warren_cell to,
                             const warren_walk_options *options, wr_path_builder *builder) {
    wr_search_grid(walker, &to, 1, options, &from);
    uint32_t distance = wr_get_walk_distance(walker, from);
    if (distance == WARREN_NONE) {
        return true;
    }
    bool ok = builder->cells.count > 0 || WR_PUSH(&builder->arena, &builder->cells, from);
    for (wr_cell cell = wr_from_public_cell(from); ok && distance > 0; distance--) {
        cell = wr_step_cell(cell, wr_get_descent(walker, cell), 1);
        ok = WR_PUSH(&builder->arena, &builder->cells, wr_to_public_cell(cell));
    }
    return ok;
}

warren_path *wr_finish_path(wr_path_builder *builder, bool ok, warren_error *error) {
    wr_path_builder *owner = ok ? WR_NEW(&builder->arena, wr_path_builder, 1) : NULL;
    wr_error_end(error, owner != NULL);
    if (!owner) {
        wr_arena_free(&builder->arena);
        return NULL;
    }
    *owner = *builder;
    owner->path = (warren_path){builder->cells.items, builder->cells.count};
    return &owner->path;
}

void warren_path_free(warren_path *path) {
    if (path) {
        wr_arena_free(&((wr_path_builder *)path)->arena);
    }
}

/* Fails unless each of `count` `cells`, the parameter `name`, is inside the level of `grid`. */
[[nodiscard]] static bool check_cells(const warren_grid *grid, const char *name,
                                      const warren_cell *cells, size_t count, warren_error *error) {
    const wr_level *level = grid->level;
    for (size_t i = 0; i < count; i++) {
        if (!wr_is_within(cells[i], level->width, level->height)) {
            return wr_fail(
                error, WARREN_ERROR_USAGE, "%s must be a cell from 0,0 to %d,%d; got %d,%d", name,
                (int)level->width - 1, (int)level->height - 1, (int)cells[i].x, (int)cells[i].y);
        }
    }
    return true;
}

bool warren_grid_compute_distances(const warren_grid *grid, const warren_cell *sources,
                                   size_t source_count, const warren_walk_options *options,
                                   uint32_t *distances, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_walker walker;
    bool ok = wr_init_walker(&walker, grid, distances) &&
              check_cells(grid, "each source", sources, source_count, error);
    if (ok) {
        wr_search_grid(&walker, sources, source_count, options, NULL);
    }
    wr_arena_free(&walker.scratch);
    return wr_error_end(error, ok);
}

warren_path *warren_grid_find_path(const warren_grid *grid, warren_cell from, warren_cell to,
                                   const warren_walk_options *options, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_path_builder builder = {.arena = wr_make_arena(&grid->arena.allocator)};
    wr_walker walker;
    bool ok = wr_init_walker(&walker, grid, NULL) &&
              check_cells(grid, "the start of a path", &from, 1, error) &&
              check_cells(grid, "the end of a path", &to, 1, error) &&
              wr_append_shortest_path(&walker, from, to, options, &builder);
    wr_arena_free(&walker.scratch);
    return wr_finish_path(&builder, ok, error);
}
