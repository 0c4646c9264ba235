#include "kinds/level/draw/banks.h"

#include "base/sort.h"
#include "kinds/level/grid/cell_set.h"

static constexpr int SMOOTHING_PASS_COUNT = 4;

/* In cells: how far a bank moves outwards to make up for the smoothing, and at random. */
static constexpr double BANK_OUTSET = 0.07;
static constexpr double BANK_ROUGHNESS = 0.09;

/* The measurement of a bank point's clearance, in cells. */
static constexpr double CLEARANCE_STEP = 0.25;
static constexpr int MAX_CLEARANCE_STEP_COUNT = 8;

typedef struct bank_tracer {
    const wr_wall_geometry *geometry;
    wr_arena *arena;
    wr_bitmap members; /* The cells of the current body. */
    wr_bitmap traced;  /* Those whose north edge is on a finished ring. */
    WR_ARRAY(wr_bank_point) points;
} bank_tracer;

/* Appends the first corner and the midpoint of the side of `cell` in `direction`. */
[[nodiscard]] static bool append_side(bank_tracer *tracer, wr_cell cell, wr_direction direction) {
    wr_cell middle = wr_step_cell((wr_cell){2 * cell.x + 1, 2 * cell.y + 1}, direction, 1);
    wr_cell nodes[] = {wr_step_cell(middle, wr_rotate_clockwise(direction, 3), 1), middle};
    wr_cell neighbor = wr_step_cell(cell, direction, 1);
    bool is_bank = wr_can_step(tracer->geometry->level, cell, direction) &&
                   wr_is_drawn_as_floor(tracer->geometry, neighbor.x, neighbor.y);
    bool ok = true;
    for (size_t i = 0; ok && i < WR_COUNT_OF(nodes); i++) {
        wr_bank_point point = {.position = wr_get_node_position(tracer->geometry, nodes[i]),
                               .seed = wr_get_decoration_seed(nodes[i]),
                               .starts_bank = is_bank};
        ok = WR_PUSH(tracer->arena, &tracer->points, point);
    }
    return ok;
}

/* Replaces `tracer->points` by the ring through the north side of `start`. */
[[nodiscard]] static bool trace_ring(bank_tracer *tracer, wr_cell start) {
    wr_cell cell = start;
    wr_direction outward = WR_TO_NORTH;
    tracer->points.count = 0;
    do {
        if (outward == WR_TO_NORTH) {
            wr_set_cell(&tracer->traced, cell);
        }
        if (!append_side(tracer, cell, outward)) {
            return false;
        }
        wr_cell ahead = wr_step_cell(cell, wr_rotate_clockwise(outward, 1), 1);
        wr_cell diagonal = wr_step_cell(ahead, outward, 1);
        if (!wr_is_cell_set(&tracer->members, ahead)) {
            outward = wr_rotate_clockwise(outward, 1);
        } else if (wr_is_cell_set(&tracer->members, diagonal)) {
            cell = diagonal;
            outward = wr_rotate_clockwise(outward, 3);
        } else {
            cell = ahead;
        }
    } while (outward != WR_TO_NORTH || !wr_are_cells_equal(cell, start));
    return true;
}

/* Returns whether the point `index` of the `count` `points` touches no wall. */
static bool is_movable(const wr_bank_point *points, size_t count, size_t index) {
    return points[index].starts_bank && points[(index + count - 1) % count].starts_bank;
}

/* Moves each movable point halfway to the middle of its neighbors. */
static void smooth_ring(wr_bank_point *points, size_t count) {
    wr_point first = points[0].position;
    wr_point previous = points[count - 1].position;
    for (size_t i = 0; i < count; i++) {
        wr_point current = points[i].position;
        wr_point next = i + 1 < count ? points[i + 1].position : first;
        if (is_movable(points, count, i)) {
            points[i].position = wr_lerp_points(current, wr_lerp_points(previous, next, 0.5), 0.5);
        }
        previous = current;
    }
}

/* Returns the distance from `point` along its normal to the first cell outside the body. */
static double measure_clearance(const bank_tracer *tracer, const wr_bank_point *point) {
    int step = 2;
    for (; step < MAX_CLEARANCE_STEP_COUNT; step++) {
        wr_point probe = wr_add_scaled(point->position, point->normal, step * CLEARANCE_STEP);
        if (!wr_bitmap_has_bit(&tracer->members, (int32_t)floor(probe.x),
                               (int32_t)floor(probe.y))) {
            break;
        }
    }
    return step * CLEARANCE_STEP;
}

/* Completes the traced points, and turns them into a natural bank unless `is_straight`. */
static void shape_ring(const bank_tracer *tracer, bool is_straight) {
    wr_bank_point *points = tracer->points.items;
    size_t count = tracer->points.count;
    for (int pass = 0; !is_straight && pass < SMOOTHING_PASS_COUNT; pass++) {
        smooth_ring(points, count);
    }
    for (size_t i = 0; i < count; i++) {
        wr_point tangent = wr_subtract_points(points[(i + 1) % count].position,
                                              points[(i + count - 1) % count].position);
        points[i].normal = wr_normalize_point(wr_rotate_left(tangent));
    }
    for (size_t i = 0; i < count; i++) {
        if (is_movable(points, count, i)) {
            /* The noise is shared with the next point, which lengthens its waves. */
            double noise =
                wr_random_unit(points[i].seed) + wr_random_unit(points[(i + 1) % count].seed) - 1;
            points[i].position =
                wr_add_scaled(points[i].position, points[i].normal,
                              is_straight ? 0 : BANK_ROUGHNESS * noise - BANK_OUTSET);
            points[i].clearance = measure_clearance(tracer, &points[i]);
        }
    }
}

/* Fills the rings of `body` from its cells. */
[[nodiscard]] static bool trace_body(bank_tracer *tracer, wr_terrain_body *body) {
    wr_terrain_cell *cells = body->cells.items;
    for (size_t i = 0; i < body->cells.count; i++) {
        wr_set_cell(&tracer->members, cells[i].cell);
    }
    for (size_t i = 0; i < body->cells.count; i++) {
        wr_cell cell = cells[i].cell;
        cells[i].is_interior = true;
        for (wr_direction direction = 0; direction < 4; direction++) {
            cells[i].is_interior &=
                wr_is_cell_set(&tracer->members, wr_step_cell(cell, direction, 1));
        }
        if (wr_is_cell_set(&tracer->traced, cell) ||
            wr_bitmap_has_bit(&tracer->members, cell.x, cell.y - 1)) {
            continue;
        }
        if (!trace_ring(tracer, cell)) {
            return false;
        }
        shape_ring(tracer, body->has_straight_banks);
        wr_bank_ring ring = {wr_copy_items(tracer->arena, tracer->points.items,
                                           tracer->points.count, sizeof(wr_bank_point)),
                             tracer->points.count};
        if (!ring.points || !WR_PUSH(tracer->arena, &body->rings, ring)) {
            return false;
        }
    }
    for (size_t i = 0; i < body->cells.count; i++) {
        wr_bitmap_clear_bit(&tracer->members, cells[i].cell.x, cells[i].cell.y);
    }
    return true;
}

/* Appends to `body` the cells of `terrain` and those under its bridges. */
[[nodiscard]] static bool append_cells(wr_terrain_body *body, const wr_terrain *terrain,
                                       wr_arena *arena) {
    bool ok = true;
    for (size_t i = 0; ok && i < terrain->cells.count; i++) {
        ok = WR_PUSH(arena, &body->cells, (wr_terrain_cell){.cell = terrain->cells.items[i]});
    }
    for (size_t i = 0; i < terrain->bridges.count; i++) {
        wr_rect rect = terrain->bridges.items[i].rect;
        for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
            for (cell.x = rect.left; ok && cell.x < rect.right; cell.x++) {
                ok = WR_PUSH(arena, &body->cells, (wr_terrain_cell){.cell = cell});
            }
        }
    }
    return ok;
}

/* Appends to `bodies` the cells of the terrain of `level`, grouped by material and color. Rubble
 * comes first, so that the banks of other terrain lie over it. */
[[nodiscard]] static bool group_terrain(const wr_level *level, wr_arena *arena,
                                        wr_terrain_bodies *bodies) {
    size_t count = level->terrain.count;
    wr_sort_entry *order = WR_NEW(arena, wr_sort_entry, count);
    for (uint32_t i = 0; order && i < count; i++) {
        const wr_terrain *terrain = &level->terrain.items[i];
        uint64_t rank = 2U * (WR_MATERIAL_COUNT - terrain->material) + terrain->has_straight_banks;
        order[i] = (wr_sort_entry){rank << 32 | terrain->color, i};
    }
    bool ok = order && wr_sort_entries(order, count, arena);
    for (size_t i = 0; ok && i < count; i++) {
        const wr_terrain *terrain = &level->terrain.items[order[i].index];
        wr_terrain_body body = {.material = terrain->material,
                                .has_straight_banks = terrain->has_straight_banks,
                                .color = terrain->color};
        ok = ((i > 0 && order[i].key == order[i - 1].key) || WR_PUSH(arena, bodies, body)) &&
             append_cells(&bodies->items[bodies->count - 1], terrain, arena);
    }
    return ok;
}

bool wr_trace_terrain(const wr_wall_geometry *geometry, wr_arena *arena,
                      wr_terrain_bodies *bodies) {
    const wr_level *level = geometry->level;
    if (level->terrain.count == 0) {
        return true;
    }
    bank_tracer tracer = {.geometry = geometry, .arena = arena};
    bool ok = wr_bitmap_init(&tracer.members, arena, level->width, level->height) &&
              wr_bitmap_init(&tracer.traced, arena, level->width, level->height) &&
              group_terrain(level, arena, bodies);
    for (size_t i = 0; ok && i < bodies->count; i++) {
        ok = trace_body(&tracer, &bodies->items[i]);
    }
    return ok;
}
