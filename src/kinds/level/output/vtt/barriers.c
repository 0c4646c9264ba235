#include "kinds/level/output/vtt/barriers.h"

#include "geometry/point.h"
#include "kinds/level/grid/steps.h"
#include "kinds/level/storey.h"
#include "kinds/level/types/feature_types.h"

/* The state of a grid corner: a bit for each wr_direction in which an untraced wall leaves it, and
 * flags that a polyline starts there and that a secret door's own line has an end there. */
static constexpr unsigned WALL_BITS = 15;
static constexpr unsigned STARTS_LINE = 16;
static constexpr unsigned HAS_SECRET_LINE = 32;

/* Which end of a polyline a point must be. */
typedef enum end_role { ANY_END, FIRST_POINT, LAST_POINT } end_role;

typedef struct wall_tracer {
    const wr_level *level;
    uint8_t *corners;
    bool supports_secret_doors;
    wr_barriers *barriers;
    wr_arena *arena;
} wall_tracer;

/* Returns a pointer to the state of `corner`. */
static uint8_t *get_corner_state(const wall_tracer *tracer, wr_cell corner) {
    return &tracer
                ->corners[(size_t)corner.y * ((size_t)tracer->level->width + 1) + (size_t)corner.x];
}

static wr_point corner_to_point(wr_cell corner) {
    return (wr_point){corner.x, corner.y};
}

static wr_cell point_to_corner(wr_point point) {
    return (wr_cell){(int32_t)point.x, (int32_t)point.y};
}

/* Returns the direction in which the edge on `side` runs from the top left corner of its cell. */
static wr_direction get_edge_direction(wr_side side) {
    return side == WR_WEST ? WR_TO_SOUTH : WR_TO_EAST;
}

/* Sets or clears, at both of its ends, the wall that leaves `corner` in `direction`. */
static void set_wall(const wall_tracer *tracer, wr_cell corner, wr_direction direction,
                     bool is_wall_edge) {
    for (int end = 0; end < 2; end++) {
        uint8_t *bits = get_corner_state(tracer, corner);
        *bits = (uint8_t)(is_wall_edge ? *bits | 1 << direction : *bits & ~(1 << direction));
        corner = wr_step_cell(corner, direction, 1);
        direction = wr_rotate_clockwise(direction, 2);
    }
}

/* Returns true if `edge` is impassable and has floor on at least one side. */
static bool is_wall_edge(const wr_level *level, wr_edge edge) {
    wr_cell before = wr_get_cell_before_edge(edge);
    bool is_border =
        before.x < 0 || before.y < 0 || edge.cell.x == level->width || edge.cell.y == level->height;
    /* Floor on the border of a thick level is an entrance or exit. */
    return !wr_level_is_passable(level, edge.cell.x, edge.cell.y, edge.side) &&
           !(level->is_thick && is_border) &&
           (wr_level_is_floor(level, edge.cell.x, edge.cell.y) ||
            wr_level_is_floor(level, before.x, before.y));
}

/* Records in the corner states the wall edges at `side` of the cells in word `word` of row `y`. */
static void set_word_walls(const wall_tracer *tracer, wr_side side, int32_t y, size_t word) {
    const wr_level *level = tracer->level;
    uint64_t floor = wr_get_floor_word(level, y, word);
    uint64_t floor_before = side == WR_NORTH
                                ? wr_get_floor_word(level, y - 1, word)
                                : floor << 1 | wr_get_floor_word(level, y, word - 1) >> 63;
    uint64_t candidates = (floor | floor_before) & ~wr_get_passable_word(level, side, y, word);
    for (; candidates; candidates &= candidates - 1) {
        wr_cell cell = {(int32_t)word * 64 + wr_find_lowest_bit(candidates), y};
        if (is_wall_edge(level, (wr_edge){cell, side})) {
            set_wall(tracer, cell, get_edge_direction(side), true);
        }
    }
}

/* Records every wall edge of the level in the corner states. */
static void set_level_walls(const wall_tracer *tracer) {
    for (int32_t y = 0; y <= tracer->level->height; y++) {
        for (size_t word = 0; word * 64 <= (size_t)tracer->level->width; word++) {
            set_word_walls(tracer, WR_WEST, y, word);
            set_word_walls(tracer, WR_NORTH, y, word);
        }
    }
}

/* Appends a portal for `door` that is parallel to `edge`, `inset` cells into the edge's cell.
 * Returns false if allocation fails. */
[[nodiscard]] static bool add_portal(const wall_tracer *tracer, wr_edge edge, double inset,
                                     const wr_door *door) {
    int32_t length = edge.side == door->side ? wr_get_door_width(door) : 1;
    wr_point along = {edge.side == WR_NORTH, edge.side == WR_WEST};
    wr_point from = {edge.cell.x + inset * along.y, edge.cell.y + inset * along.x};
    wr_portal portal = {from, wr_add_scaled(from, along, length), wr_get_door_type(door)};
    return WR_PUSH(tracer->arena, &tracer->barriers->doors, portal);
}

/* Sets or clears the walls under `portal`, which lies on cell edges. */
static void set_portal_walls(const wall_tracer *tracer, wr_portal portal, bool is_wall) {
    wr_direction direction = portal.to.x > portal.from.x ? WR_TO_EAST : WR_TO_SOUTH;
    for (wr_cell corner = point_to_corner(portal.from);
         !wr_are_cells_equal(corner, point_to_corner(portal.to));
         corner = wr_step_cell(corner, direction, 1)) {
        set_wall(tracer, corner, direction, is_wall);
    }
}

static bool has_wall(const wall_tracer *tracer, wr_edge edge) {
    return *get_corner_state(tracer, edge.cell) >> get_edge_direction(edge.side) & 1;
}

/* Sets as walls the open edges that the secret `door` closes, and appends a portal for each. The
 * walls keep adjacent doors from adding an edge twice. Returns false if allocation fails. */
[[nodiscard]] static bool close_secret_edges(const wall_tracer *tracer, const wr_door *door) {
    for (wr_direction direction = 0; direction < 4; direction++) {
        wr_edge edge = wr_get_cell_edge(door->cell, direction);
        bool is_inside_door = door->extra_width > 0 && edge.side != door->side;
        if ((tracer->level->is_thick || direction == (wr_direction)door->side) && !is_inside_door &&
            !has_wall(tracer, edge)) {
            if (!add_portal(tracer, edge, 0, door)) {
                return false;
            }
            const wr_barriers *barriers = tracer->barriers;
            set_portal_walls(tracer, barriers->doors.items[barriers->doors.count - 1], true);
        }
    }
    return true;
}

/* Appends the portals of the level's doors. Returns false if allocation fails. */
[[nodiscard]] static bool add_doors(const wall_tracer *tracer) {
    const wr_level *level = tracer->level;
    bool ok = true;
    for (size_t i = 0; ok && i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        const wr_door_type *type = wr_get_door_type(door);
        if (type->is_secret) {
            ok = close_secret_edges(tracer, door);
        } else if (type->vtt.blocks_movement || type->vtt.blocks_sight) {
            ok = add_portal(tracer, (wr_edge){door->cell, door->side}, level->is_thick ? 0.5 : 0,
                            door);
        }
    }
    return ok;
}

/* Moves each window of the level from the walls to the barriers' windows. Returns false if
 * allocation fails. */
[[nodiscard]] static bool separate_windows(const wall_tracer *tracer) {
    const wr_storey *storey = tracer->level->storey;
    bool ok = true;
    for (size_t i = 0; ok && storey && i < storey->windows.count; i++) {
        wr_edge edge = storey->windows.items[i];
        wr_segment window = {corner_to_point(edge.cell),
                             corner_to_point(wr_get_edge_end_corner(edge))};
        ok = !has_wall(tracer, edge) || WR_PUSH(tracer->arena, &tracer->barriers->windows, window);
        set_wall(tracer, edge.cell, get_edge_direction(edge.side), false);
    }
    return ok;
}

/* Returns the role that `end`, a corner, requires of the lines that have an end there. Where a
 * secret door's line meets others, all must start or all must end. The ends of a cell edge differ
 * in parity, so a rule by parity suits every secret door at once. */
static end_role get_end_role(const wall_tracer *tracer, wr_point end) {
    wr_cell corner = point_to_corner(end);
    return !(*get_corner_state(tracer, corner) & HAS_SECRET_LINE) ? ANY_END
           : (corner.x + corner.y) % 2 == 0                       ? FIRST_POINT
                                                                  : LAST_POINT;
}

/* Appends the open polyline `line` to the walls, reversed if the role of an end requires that.
 * Returns false if allocation fails. */
[[nodiscard]] static bool add_oriented_line(const wall_tracer *tracer, wr_wall_polyline line,
                                            end_role first_role, end_role last_role) {
    if (first_role == LAST_POINT || last_role == FIRST_POINT) {
        wr_reverse_points(line.items, line.count);
    }
    return WR_PUSH(tracer->arena, &tracer->barriers->walls, line);
}

/* Appends the open polyline `line` to the walls so that both of its ends have the required roles.
 * If they require the same one, the line is split in the middle of its first cell edge, where no
 * other line can have an end. Returns false if allocation fails. */
[[nodiscard]] static bool add_open_line(const wall_tracer *tracer, wr_wall_polyline line) {
    wr_point first = line.items[0];
    end_role first_role = get_end_role(tracer, first);
    end_role last_role = get_end_role(tracer, line.items[line.count - 1]);
    if (first_role == ANY_END || first_role != last_role) {
        return add_oriented_line(tracer, line, first_role, last_role);
    }
    line.items[0] =
        wr_add_scaled(first, wr_get_segment_direction((wr_segment){first, line.items[1]}), 0.5);
    wr_wall_polyline head = {};
    return WR_PUSH(tracer->arena, &head, first) && WR_PUSH(tracer->arena, &head, line.items[0]) &&
           add_oriented_line(tracer, head, first_role, ANY_END) &&
           add_oriented_line(tracer, line, ANY_END, last_role);
}

/* Clears the wall under each secret portal. Unless the format supports secret doors, it then
 * replaces the portal with a wall line of its own. Returns false if allocation fails. */
[[nodiscard]] static bool separate_secret_doors(const wall_tracer *tracer) {
    wr_barriers *barriers = tracer->barriers;
    size_t portal_count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < barriers->doors.count; i++) {
        wr_portal door = barriers->doors.items[i];
        if (door.type->is_secret) {
            set_portal_walls(tracer, door, false);
        }
        if (!door.type->is_secret || tracer->supports_secret_doors) {
            barriers->doors.items[portal_count++] = door;
            continue;
        }
        *get_corner_state(tracer, point_to_corner(door.from)) |= HAS_SECRET_LINE;
        *get_corner_state(tracer, point_to_corner(door.to)) |= HAS_SECRET_LINE;
        wr_wall_polyline line = {};
        ok = WR_PUSH(tracer->arena, &line, door.from) && WR_PUSH(tracer->arena, &line, door.to) &&
             add_open_line(tracer, line);
    }
    barriers->doors.count = portal_count;
    return ok;
}

/* Appends the polyline that follows and clears walls from `start`, going straight where possible,
 * until none is left. If `is_loop`, it is known to end at `start`. Returns false if allocation
 * fails. */
[[nodiscard]] static bool trace_polyline(const wall_tracer *tracer, wr_cell start, bool is_loop) {
    wr_direction direction =
        (wr_direction)wr_find_highest_bit(*get_corner_state(tracer, start) & WALL_BITS);
    wr_point first = corner_to_point(start);
    /* A loop both starts and ends at its first point, so no other line may have an end there. */
    bool starts_midway =
        is_loop && *get_corner_state(tracer, start) & (STARTS_LINE | HAS_SECRET_LINE);
    if (starts_midway) {
        first = wr_lerp_points(first, corner_to_point(wr_step_cell(start, direction, 1)), 0.5);
    }
    *get_corner_state(tracer, start) |= STARTS_LINE;
    wr_wall_polyline line = {0};
    bool ok = WR_PUSH(tracer->arena, &line, first);
    for (wr_cell corner = start; ok;) {
        set_wall(tracer, corner, direction, false);
        corner = wr_step_cell(corner, direction, 1);
        unsigned wall_mask = *get_corner_state(tracer, corner) & WALL_BITS;
        if (!(wall_mask >> direction & 1)) {
            ok = WR_PUSH(tracer->arena, &line, corner_to_point(corner));
            if (wall_mask == 0) {
                break;
            }
            direction = (wr_direction)wr_find_highest_bit(wall_mask);
        }
    }
    return ok && (!starts_midway || WR_PUSH(tracer->arena, &line, first)) &&
           (is_loop ? WR_PUSH(tracer->arena, &tracer->barriers->walls, line)
                    : add_open_line(tracer, line));
}

/* Traces a polyline from each corner that has untraced walls, or only from those with an odd number
 * if `odd_corners_only`. By Euler's theorem on trails, starting at odd corners minimizes the number
 * of polylines and leaves only cycles. Returns false if allocation fails. */
[[nodiscard]] static bool trace_polylines(const wall_tracer *tracer, bool odd_corners_only) {
    for (int32_t y = 0; y <= tracer->level->height; y++) {
        const uint8_t *states = get_corner_state(tracer, (wr_cell){0, y});
        for (int32_t x = 0, width = tracer->level->width; x <= width; x++) {
            unsigned walls = states[x] & WALL_BITS;
            if (walls != 0 && (!odd_corners_only || wr_count_bits(walls) % 2 == 1) &&
                !trace_polyline(tracer, (wr_cell){x, y}, !odd_corners_only)) {
                return false;
            }
        }
    }
    return true;
}

/* Appends an octagon around each feature that is an obstacle. Returns false if allocation fails. */
[[nodiscard]] static bool add_obstacles(const wall_tracer *tracer) {
    static const wr_point octagon[] = {{1, 0.4},   {0.4, 1},  {-0.4, 1}, {-1, 0.4}, {-1, -0.4},
                                       {-0.4, -1}, {0.4, -1}, {1, -0.4}, {1, 0.4}};
    bool ok = true;
    for (size_t i = 0; ok && i < tracer->level->features.count; i++) {
        const wr_feature *feature = &tracer->level->features.items[i];
        double radius = wr_get_feature_type(feature)->vtt.obstacle_radius;
        if (radius > 0) {
            wr_point center = {feature->cell.x + 0.5, feature->cell.y + 0.5};
            wr_wall_polyline outline = {};
            for (size_t j = 0; ok && j < WR_COUNT_OF(octagon); j++) {
                ok = WR_PUSH(tracer->arena, &outline, wr_add_scaled(center, octagon[j], radius));
            }
            ok = ok && WR_PUSH(tracer->arena, &tracer->barriers->obstacles, outline);
        }
    }
    return ok;
}

bool wr_find_barriers(const wr_level *level, bool supports_secret_doors, wr_arena *arena,
                      wr_barriers *barriers) {
    *barriers = (wr_barriers){0};
    wall_tracer tracer = {
        .level = level,
        .corners = wr_allocate_zeroed(arena, (size_t)level->height + 1, (size_t)level->width + 1),
        .supports_secret_doors = supports_secret_doors,
        .barriers = barriers,
        .arena = arena};
    if (!tracer.corners) {
        return false;
    }
    set_level_walls(&tracer);
    return separate_windows(&tracer) && add_doors(&tracer) && separate_secret_doors(&tracer) &&
           add_obstacles(&tracer) && trace_polylines(&tracer, true) &&
           trace_polylines(&tracer, false);
}
