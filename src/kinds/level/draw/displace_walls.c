/* Finds the wall chains of caves and of non-rectangular rooms, and reshapes each. A chain ends at a
 * junction of walls, and at any corner that must stay fixed. */
#include "kinds/level/draw/reshape.h"
#include "kinds/level/draw/wall_geometry.h"
#include "kinds/level/types/feature_types.h"

/* How a cell corner may be displaced. Where rooms disagree, the greater value applies. */
typedef enum corner_mode { UNCLAIMED, DIAGONAL, ROUGH, FIXED } corner_mode;

typedef struct wall_displacer {
    wr_wall_geometry *geometry;
    int max_tread_length;
    wr_arena scratch;
    uint8_t *corner_modes; /* A corner_mode for each cell corner. */
    WR_ARRAY(wr_point) points;
} wall_displacer;

/* Indexed by direction, clockwise from the east. Direction `d ^ 2` is the opposite of `d`. */
static const wr_cell steps[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* Returns a pointer to the mode of `corner`. */
static uint8_t *get_corner_mode(const wall_displacer *displacer, wr_cell corner) {
    size_t stride = (size_t)displacer->geometry->floor.width + 1;
    return &displacer->corner_modes[(size_t)corner.y * stride + (size_t)corner.x];
}

/* Raises to at least `mode` the corners from `first` to `first` + `size`, inclusive. */
static void raise_corner_modes(const wall_displacer *displacer, wr_cell first, wr_cell size,
                               corner_mode mode) {
    for (int32_t y = first.y; y <= first.y + size.y; y++) {
        for (int32_t x = first.x; x <= first.x + size.x; x++) {
            uint8_t *current = get_corner_mode(displacer, (wr_cell){x, y});
            *current = (uint8_t)WR_MAX(*current, mode);
        }
    }
}

/* Returns how the corners of the cells of `room` may be displaced. */
static corner_mode get_room_mode(const wr_room *room) {
    return room->is_cave ? ROUGH : room->shape.cells ? DIAGONAL : FIXED;
}

/* Returns a mask with bit `d` set if a wall leaves `corner` in direction `d`. */
static unsigned get_wall_mask(const wr_wall_geometry *geometry, wr_cell corner) {
    const wr_bitmap *west = &geometry->walls[WR_WEST], *north = &geometry->walls[WR_NORTH];
    return (unsigned)(wr_bitmap_has_bit(north, corner.x, corner.y) |
                      wr_bitmap_has_bit(west, corner.x, corner.y) << 1 |
                      wr_bitmap_has_bit(north, corner.x - 1, corner.y) << 2 |
                      wr_bitmap_has_bit(west, corner.x, corner.y - 1) << 3);
}

/* Returns the radius of a circle that separates the centers of the cells of `room` from all other
 * cell centers, or 0 if there is none or the room is not to be drawn as a circle. */
static double find_circle_radius(const wr_room *room) {
    constexpr double MIN_WIDTH = 7; /* A smaller circle has the cells of a cross. */
    constexpr double MIN_CLEARANCE = 0.04;
    const wr_shape *shape = &room->shape;
    wr_rect rect = wr_box_to_rect(wr_inflate_box(shape->box, 1));
    double width = wr_get_box_width(shape->box), inside = 0, outside = INFINITY;
    if ((width < MIN_WIDTH && !room->is_round) || width != wr_get_box_depth(shape->box)) {
        return 0;
    }
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            double distance =
                wr_get_distance(wr_get_cell_center(cell), wr_get_box_center(shape->box));
            bool is_inside = wr_shape_has_cell(shape, cell.x, cell.y);
            inside = is_inside ? WR_MAX(inside, distance) : inside;
            outside = is_inside ? outside : WR_MIN(outside, distance);
        }
    }
    return outside - inside > (room->is_round ? 0 : MIN_CLEARANCE) ? (inside + outside) / 2 : 0;
}

/* Returns whether three or more walls meet at a corner inside `rect` or on its border. */
static bool has_wall_junction(const wr_wall_geometry *geometry, wr_rect rect) {
    for (wr_cell corner = {0, rect.top}; corner.y <= rect.bottom; corner.y++) {
        for (corner.x = rect.left; corner.x <= rect.right; corner.x++) {
            if (wr_count_bits(get_wall_mask(geometry, corner)) > 2) {
                return true;
            }
        }
    }
    return false;
}

/* Returns whether all walls of `room` must stay stair-stepped. In a thin level, the walls of its
 * neighbors interrupt a diagonal, so straightening the others would put a diagonal in the player
 * view exactly where a neighbor is hidden. Only a room that stands apart is straightened. */
static bool must_keep_steps(const wr_wall_geometry *geometry, const wr_room *room) {
    return !geometry->level->is_thick && get_room_mode(room) == DIAGONAL &&
           has_wall_junction(geometry, wr_box_to_rect(room->shape.box)) &&
           find_circle_radius(room) == 0;
}

/* Fixes the corners of the floor cells of the geometry's `foreground`, if it has one. */
static void fix_foreground_corners(const wall_displacer *displacer) {
    const wr_level *foreground = displacer->geometry->foreground;
    for (wr_cell cell = {0, 0}; foreground && cell.y < foreground->height; cell.y++) {
        for (cell.x = 0; cell.x < foreground->width; cell.x++) {
            if (wr_level_is_floor(foreground, cell.x, cell.y)) {
                raise_corner_modes(displacer, cell, (wr_cell){1, 1}, FIXED);
            }
        }
    }
}

/* Sets the mode of each corner from the rooms around it, and fixes the corners of doors and
 * of features that fill their cell. */
static void assign_corner_modes(const wall_displacer *displacer) {
    const wr_level *level = displacer->geometry->level;
    size_t cave_count = 0;
    for (size_t i = 0; i < level->rooms.count; i++) {
        const wr_room *room = &level->rooms.items[i];
        cave_count += room->is_cave;
        if (must_keep_steps(displacer->geometry, room)) {
            continue;
        }
        wr_rect rect = wr_box_to_rect(room->shape.box);
        for (int32_t y = rect.top; y < rect.bottom; y++) {
            for (int32_t x = rect.left; x < rect.right; x++) {
                if (wr_shape_has_cell(&room->shape, x, y)) {
                    raise_corner_modes(displacer, (wr_cell){x, y}, (wr_cell){1, 1},
                                       get_room_mode(room));
                }
            }
        }
    }
    if (cave_count == level->rooms.count) { /* The passages between caves are rough too. */
        raise_corner_modes(displacer, (wr_cell){0, 0}, (wr_cell){level->width, level->height},
                           ROUGH);
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        wr_cell size = {door->side == WR_NORTH ? wr_get_door_width(door) : level->is_thick,
                        door->side == WR_WEST ? wr_get_door_width(door) : level->is_thick};
        raise_corner_modes(displacer, door->cell, size, FIXED);
    }
    for (size_t i = 0; i < level->features.count; i++) {
        const wr_feature *feature = &level->features.items[i];
        if (wr_get_feature_type(feature)->fills_cell) {
            raise_corner_modes(displacer, feature->cell, (wr_cell){1, 1}, FIXED);
        }
    }
}

/* Returns true if `corner` has `mode` and exactly two walls meet there. */
static bool is_movable(const wall_displacer *displacer, wr_cell corner, corner_mode mode) {
    return *get_corner_mode(displacer, corner) == mode &&
           wr_count_bits(get_wall_mask(displacer->geometry, corner)) == 2;
}

static wr_cell get_neighbor(wr_cell from, int direction) {
    return (wr_cell){from.x + steps[direction].x, from.y + steps[direction].y};
}

/* Returns the direction in which the wall continues from `corner`, which has two walls and was
 * entered in `direction`. */
static int get_next_direction(const wr_wall_geometry *geometry, wr_cell corner, int direction) {
    return wr_find_lowest_bit(get_wall_mask(geometry, corner) & ~(1U << (direction ^ 2)));
}

/* Converts `offset` from cells to multiples of WR_DISPLACEMENT_UNIT, saturating. */
static int8_t quantize_offset(double offset) {
    return (int8_t)round(wr_clamp(offset / WR_DISPLACEMENT_UNIT, -INT8_MAX, INT8_MAX));
}

/* Reshapes the chain in `displacer->points` according to `mode`, and stores its displacements.
 * Returns false if allocation fails. */
[[nodiscard]] static bool reshape_chain(wall_displacer *displacer, corner_mode mode,
                                        bool is_closed) {
    wr_arena_mark mark = wr_arena_get_mark(&displacer->scratch);
    size_t count = displacer->points.count;
    const wr_point *points = displacer->points.items;
    wr_wall_chain chain = {.nodes = points,
                           .moved =
                               wr_copy_items(&displacer->scratch, points, count, sizeof *points),
                           .count = count,
                           .is_closed = is_closed};
    if (chain.moved && mode == ROUGH) {
        wr_roughen_wall(&chain);
    }
    bool ok = chain.moved &&
              (mode == ROUGH ||
               wr_straighten_wall_steps(&chain, displacer->max_tread_length, &displacer->scratch));
    for (size_t i = 0; ok && i < count; i++) {
        wr_cell node = {(int32_t)(2 * points[i].x), (int32_t)(2 * points[i].y)};
        wr_point offset = wr_subtract_points(chain.moved[i], points[i]);
        displacer->geometry->displacements[wr_get_node_index(displacer->geometry, node)] =
            (wr_displacement){quantize_offset(offset.x), quantize_offset(offset.y)};
    }
    wr_arena_rewind(&displacer->scratch, mark);
    return ok;
}

/* Finds one end of the chain through the movable corner `first`, collects its nodes from there, and
 * reshapes it. Returns false if allocation fails. */
[[nodiscard]] static bool displace_chain(wall_displacer *displacer, wr_cell first,
                                         corner_mode mode) {
    int direction = wr_find_lowest_bit(get_wall_mask(displacer->geometry, first));
    wr_cell corner = get_neighbor(first, direction);
    while (is_movable(displacer, corner, mode) && (corner.x != first.x || corner.y != first.y)) {
        direction = get_next_direction(displacer->geometry, corner, direction);
        corner = get_neighbor(corner, direction);
    }
    bool is_closed = is_movable(displacer, corner, mode);
    direction ^= 2;
    displacer->points.count = 0;
    for (;;) {
        wr_point middle = {corner.x + 0.5 * steps[direction].x,
                           corner.y + 0.5 * steps[direction].y};
        if (!WR_PUSH(&displacer->scratch, &displacer->points, (wr_point){corner.x, corner.y}) ||
            !WR_PUSH(&displacer->scratch, &displacer->points, middle)) {
            return false;
        }
        corner = get_neighbor(corner, direction);
        if (!is_movable(displacer, corner, mode)) {
            break;
        }
        *get_corner_mode(displacer, corner) = FIXED; /* Marks the corner as visited. */
        if (is_closed && corner.x == first.x && corner.y == first.y) {
            break;
        }
        direction = get_next_direction(displacer->geometry, corner, direction);
    }
    return WR_PUSH(&displacer->scratch, &displacer->points, (wr_point){corner.x, corner.y}) &&
           reshape_chain(displacer, mode, is_closed);
}

typedef struct circle {
    wr_point center;
    double radius;
} circle;

/* Stores the displacement that moves `node` to `position`, limited to half a cell along each axis.
 */
static void move_node(const wall_displacer *displacer, wr_cell node, wr_point position) {
    displacer->geometry->displacements[wr_get_node_index(displacer->geometry, node)] =
        (wr_displacement){quantize_offset(wr_clamp(position.x - node.x * 0.5, -0.5, 0.5)),
                          quantize_offset(wr_clamp(position.y - node.y * 0.5, -0.5, 0.5))};
}

/* Returns the point of `wall` that is nearest to `point`. */
static wr_point project_onto_circle(circle wall, wr_point point) {
    return wr_add_scaled(wall.center, wr_normalize_point(wr_subtract_points(point, wall.center)),
                         wall.radius);
}

/* Returns the point of `wall` nearest to `corner` that is within half a cell of it along both axes.
 * There is one, because `wall` passes between the centers of the cells around `corner`. */
static wr_point find_corner_position(circle wall, wr_cell corner) {
    wr_point position = project_onto_circle(wall, (wr_point){corner.x, corner.y});
    wr_point limited = {wr_clamp(position.x, corner.x - 0.5, corner.x + 0.5),
                        wr_clamp(position.y, corner.y - 0.5, corner.y + 0.5)};
    wr_point radial = wr_subtract_points(limited, wall.center);
    double squared_radius = wall.radius * wall.radius;
    if (limited.x != position.x) {
        limited.y = wall.center.y +
                    copysign(sqrt(WR_MAX(squared_radius - radial.x * radial.x, 0)), radial.y);
    } else if (limited.y != position.y) {
        limited.x = wall.center.x +
                    copysign(sqrt(WR_MAX(squared_radius - radial.y * radial.y, 0)), radial.x);
    }
    return limited;
}

/* Returns whether `corner` is on the outline of `shape`. */
static bool is_outline_corner(const wr_shape *shape, wr_cell corner) {
    int cell_count = 0;
    for (int i = 0; i < 4; i++) {
        cell_count += wr_shape_has_cell(shape, corner.x - i % 2, corner.y - i / 2);
    }
    return cell_count % 4 != 0;
}

/* Fixes both ends of each opening of `room` at `corner` that moving them onto `wall` would narrow
 * much, as it would where the opening faces along the circle. */
static void keep_openings_wide(const wall_displacer *displacer, const wr_room *room, circle wall,
                               wr_cell corner) {
    constexpr double MIN_OPENING_WIDTH = 0.8;
    for (int direction = 0; direction < 2; direction++) {
        wr_cell end = get_neighbor(corner, direction);
        wr_cell across = get_neighbor(corner, 3 - direction);
        bool is_opening = !(get_wall_mask(displacer->geometry, corner) >> direction & 1) &&
                          wr_shape_has_cell(&room->shape, corner.x, corner.y) !=
                              wr_shape_has_cell(&room->shape, across.x, across.y);
        if (is_opening && wr_get_distance(find_corner_position(wall, corner),
                                          find_corner_position(wall, end)) < MIN_OPENING_WIDTH) {
            raise_corner_modes(displacer, corner, steps[direction], FIXED);
        }
    }
}

/* Moves the midpoint of each wall at `corner`, on the outline of `room`, between the wall's ends.
 * It goes onto `wall` if both ends are there, which is so if they are DIAGONAL corners of the
 * outline. */
static void move_wall_midpoints(const wall_displacer *displacer, const wr_room *room, circle wall,
                                wr_cell corner) {
    wr_cell node = {2 * corner.x, 2 * corner.y};
    for (unsigned walls = get_wall_mask(displacer->geometry, corner); walls; walls &= walls - 1) {
        int direction = wr_find_lowest_bit(walls);
        wr_cell end = get_neighbor(corner, direction);
        wr_point middle = wr_lerp_points(
            wr_get_node_position(displacer->geometry, node),
            wr_get_node_position(displacer->geometry, (wr_cell){2 * end.x, 2 * end.y}), 0.5);
        bool is_arc =
            *get_corner_mode(displacer, end) == DIAGONAL && is_outline_corner(&room->shape, end);
        move_node(displacer, get_neighbor(node, direction),
                  is_arc ? project_onto_circle(wall, middle) : middle);
    }
}

/* If `room` is round, moves the corners of its outline and the midpoints of their walls onto its
 * circle, and then fixes those corners. */
static void displace_round_room(const wall_displacer *displacer, const wr_room *room) {
    enum { KEEP_OPENINGS, MOVE_CORNERS, MOVE_MIDPOINTS, FIX_CORNERS, STEP_COUNT };
    circle wall = {wr_get_box_center(room->shape.box),
                   get_room_mode(room) == DIAGONAL ? find_circle_radius(room) : 0};
    wr_rect rect = wr_box_to_rect(room->shape.box);
    for (int step = 0; wall.radius > 0 && step < STEP_COUNT; step++) {
        for (wr_cell corner = {0, rect.top}; corner.y <= rect.bottom; corner.y++) {
            for (corner.x = rect.left; corner.x <= rect.right; corner.x++) {
                if (step == KEEP_OPENINGS) {
                    keep_openings_wide(displacer, room, wall, corner);
                    continue;
                }
                if (*get_corner_mode(displacer, corner) != DIAGONAL ||
                    !is_outline_corner(&room->shape, corner)) {
                    continue;
                }
                if (step == MOVE_CORNERS) {
                    move_node(displacer, (wr_cell){2 * corner.x, 2 * corner.y},
                              find_corner_position(wall, corner));
                } else if (step == MOVE_MIDPOINTS) {
                    move_wall_midpoints(displacer, room, wall, corner);
                } else {
                    *get_corner_mode(displacer, corner) = FIXED;
                }
            }
        }
    }
}

/* Returns whether `room` is drawn as a circle if it has the cells of one. A circle passes as close
 * to cell centers as the flattest diagonal wall, so where those are not drawn, only a room that was
 * generated as round gets one. On a tabletop, a thin circle could cover the floor next to it. */
static bool may_draw_circle(const wr_level *level, const wr_room *room, int max_tread_length) {
    return max_tread_length >= WR_MAX_TREAD_LENGTH ||
           (room->is_round && (level->is_thick || max_tread_length > WR_TABLETOP_TREAD_LENGTH));
}

bool wr_displace_walls(wr_wall_geometry *geometry, int max_tread_length, wr_arena *arena) {
    const wr_level *level = geometry->level;
    bool is_needed = false;
    for (size_t i = 0; i < level->rooms.count; i++) {
        is_needed |= get_room_mode(&level->rooms.items[i]) != FIXED;
    }
    if (!is_needed) {
        return true;
    }
    size_t width = (size_t)level->width, height = (size_t)level->height;
    wall_displacer displacer = {.geometry = geometry,
                                .max_tread_length = max_tread_length,
                                .scratch = wr_make_arena(&arena->allocator)};
    geometry->displacements =
        wr_allocate_zeroed(arena, 2 * height + 1, (2 * width + 1) * sizeof(wr_displacement));
    displacer.corner_modes = wr_allocate_zeroed(&displacer.scratch, height + 1, width + 1);
    bool ok = geometry->displacements && displacer.corner_modes;
    if (ok) {
        assign_corner_modes(&displacer);
        fix_foreground_corners(&displacer);
    }
    for (size_t i = 0; ok && i < level->rooms.count; i++) {
        if (may_draw_circle(level, &level->rooms.items[i], max_tread_length)) {
            displace_round_room(&displacer, &level->rooms.items[i]);
        }
    }
    for (wr_cell corner = {0, 0}; ok && corner.y <= level->height; corner.y++) {
        for (corner.x = 0; ok && corner.x <= level->width; corner.x++) {
            corner_mode mode = *get_corner_mode(&displacer, corner);
            if ((mode == DIAGONAL || mode == ROUGH) && is_movable(&displacer, corner, mode)) {
                ok = displace_chain(&displacer, corner, mode);
            }
        }
    }
    wr_arena_free(&displacer.scratch);
    return ok;
}
