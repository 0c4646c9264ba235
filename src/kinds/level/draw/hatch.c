/* Hatching consists of small patches of parallel strokes, each at its own angle and abutting its
 * neighbors. The patches are the Voronoi cells of a jittered hexagonal lattice that covers the
 * plane. Only those near a wall are drawn. */
#include "kinds/level/draw/hatch.h"

#include "kinds/level/draw/floor_boundary.h"
#include "kinds/level/draw/reshape.h"

/* In cells. */
static constexpr double COLUMN_STEP = 0.72;
static constexpr double ROW_STEP = 0.62;
static constexpr double MAX_JITTER = 0.15;

/* The range of the hatched band's depth. */
static constexpr double MIN_DEPTH = 0.68;
static constexpr double MAX_DEPTH = 1.12;
static constexpr double PATCH_RADIUS = 0.56;
static constexpr double STROKE_GAP = 0.165;
static constexpr double PATCH_EXTENT = 0.7; /* From a patch's center to the end of any stroke. */
static constexpr double STONE_RADIUS = 0.21;
static constexpr double STONE_CLEARANCE = 0.3; /* From a stone's center to the floor. */

static constexpr int STROKES_PER_PATCH = 5;
static constexpr int NEIGHBOR_COUNT = 6;

/* On average. */
static constexpr int PATCHES_PER_STONE = 30;
static constexpr int CAVE_CELLS_PER_CLUSTER = 10;
static constexpr int BLOCK_SIZE =
    8; /* Patches are culled in square blocks with this many on a side. */

typedef struct hatch_patch {
    wr_point center;
    wr_seed seed;
} hatch_patch;

/* Returns the patch at lattice position (`column`, `row`). */
static hatch_patch get_patch(int32_t column, int32_t row) {
    wr_seed seed = wr_derive_position_seed(column, row);
    wr_point lattice_point = {(column + (row & 1) * 0.5) * COLUMN_STEP, row * ROW_STEP};
    return (hatch_patch){wr_add_scaled(lattice_point, wr_get_jitter(seed), MAX_JITTER), seed};
}

/* Returns true if cell (`x`, `y`) is floor, or lies outside the level in line with an opening in
 * the border. Extending the floor keeps hatching out of the opening. */
static bool is_extended_floor(const wr_wall_geometry *geometry, int32_t x, int32_t y) {
    int32_t width = geometry->floor.width, height = geometry->floor.height;
    bool is_outside_x = x < 0 || x >= width, is_outside_y = y < 0 || y >= height;
    if (is_outside_x == is_outside_y) {
        return wr_is_drawn_as_floor(geometry, x, y);
    }
    wr_cell edge = {is_outside_x ? (x < 0 ? 0 : width) : x,
                    is_outside_y ? (y < 0 ? 0 : height) : y};
    return wr_is_drawn_as_floor(geometry, WR_MIN(edge.x, width - 1), WR_MIN(edge.y, height - 1)) &&
           !wr_bitmap_get_bit(&geometry->boundary[is_outside_x ? WR_WEST : WR_NORTH], edge.x,
                              edge.y);
}

/* Returns the cells of row `y` of `rect` that are rock if `on_floor`, and otherwise those that are
 * floor. Bit 0 is the left column. */
static uint64_t get_opposite_cells(const wr_wall_geometry *geometry, wr_rect rect, int32_t y,
                                   bool on_floor) {
    if (wr_bitmap_is_in_bounds(&geometry->floor, rect.left, y) &&
        rect.right <= geometry->floor.width) {
        return wr_get_drawn_floor_row(geometry, rect, y) ^
               (on_floor ? wr_get_low_bit_mask(rect.right - rect.left) : 0);
    }
    uint64_t cells = 0;
    for (int32_t x = rect.right; x-- > rect.left;) {
        cells = cells << 1 | (on_floor ? !is_extended_floor(geometry, x, y)
                                       : wr_is_drawn_as_floor(geometry, x, y));
    }
    return cells;
}

/* Returns true if `patch` must be drawn: it is on rock within a random depth of the floor, or on
 * the floor and overlapping rock. */
static bool is_near_wall(const wr_wall_geometry *geometry, hatch_patch patch) {
    wr_point center = patch.center;
    wr_cell cell = {(int32_t)floor(center.x), (int32_t)floor(center.y)};
    bool on_floor = is_extended_floor(geometry, cell.x, cell.y);
    if (on_floor && !wr_bitmap_is_in_bounds(&geometry->floor, cell.x, cell.y)) {
        return false;
    }
    double depth =
        on_floor ? PATCH_RADIUS : wr_lerp(MIN_DEPTH, MAX_DEPTH, wr_random_unit(patch.seed));
    wr_rect nearby = {(int32_t)floor(center.x - depth), (int32_t)floor(center.y - depth),
                      (int32_t)floor(center.x + depth) + 1, (int32_t)floor(center.y + depth) + 1};
    for (int32_t y = nearby.top; y < nearby.bottom; y++) {
        for (uint64_t cells = get_opposite_cells(geometry, nearby, y, on_floor); cells;
             cells &= cells - 1) {
            int32_t x = nearby.left + wr_find_lowest_bit(cells);
            wr_point nearest = {wr_clamp(center.x, x, x + 1), wr_clamp(center.y, y, y + 1)};
            if (wr_get_squared_distance(center, nearest) < depth * depth) {
                return true;
            }
        }
    }
    return false;
}

/* Draws an irregular hexagon of about `radius` around `center`. */
static void draw_stone(wr_draw_context *context, wr_point center, double radius, wr_seed seed) {
    constexpr int SIDE_COUNT = 6;
    static const wr_point sixth_turn = {0.5, 0.866};
    wr_point points[SIDE_COUNT];
    wr_point radial =
        wr_scale_point(wr_normalize_point(wr_get_jitter(wr_advance_seed(&seed))), radius);
    for (int i = 0; i < SIDE_COUNT; i++) {
        points[i] = wr_add_scaled(wr_add_points(center, radial),
                                  wr_get_jitter(wr_advance_seed(&seed)), radius * 0.28);
        radial = wr_rotate_point(radial, sixth_turn);
    }
    wr_draw_ring(context, points, SIDE_COUNT);
}

/* Returns true if the circle lies entirely on floor (if `on_floor`) or entirely on rock (if
 * not). */
static bool is_circle_on_one_side(const wr_floor_boundary *boundary, wr_point center, double radius,
                                  bool on_floor) {
    for (size_t i = 0; i < boundary->count; i++) {
        if (wr_is_near_segment(boundary->segments[i], center, radius)) {
            return false;
        }
    }
    return wr_is_inside_floor_boundary(boundary, center) == on_floor;
}

/* Returns the unit direction of a patch's strokes. It derives from a 3-coloring of the lattice, so
 * adjacent patches are never parallel. */
static wr_point get_stroke_direction(int32_t column, int32_t row, wr_seed seed) {
    static const wr_point base_directions[] = {{0.966, 0.259}, {0.259, 0.966}, {-0.707, 0.707}};
    int32_t color = ((column - (row & 1)) % 3 + 3) % 3;
    return wr_normalize_point(
        wr_rotate_point(base_directions[color], (wr_point){1, 0.42 * wr_get_jitter(seed).x}));
}

/* The floors that hatching surrounds. */
typedef struct hatched_floors {
    const wr_wall_geometry *visible;
    const wr_wall_geometry *hidden; /* NULL if there is none. */
} hatched_floors;

/* Returns true if the square that extends `radius` from `center` touches a floor cell. */
static bool touches_floor_cell(const wr_wall_geometry *geometry, wr_point center, double radius) {
    for (int32_t y = (int32_t)floor(center.y - radius); y <= center.y + radius; y++) {
        for (int32_t x = (int32_t)floor(center.x - radius); x <= center.x + radius; x++) {
            if (wr_is_drawn_as_floor(geometry, x, y)) {
                return true;
            }
        }
    }
    return false;
}

/* Returns true if the box of `boundary` has no floor. */
static bool is_all_rock(const wr_floor_boundary *boundary) {
    return boundary->count == 0 && !boundary->is_origin_on_floor;
}

/* Draws the parts of `stroke` that are outside both `boundaries`. */
static void draw_stroke(wr_draw_context *context, const wr_floor_boundary boundaries[static 2],
                        wr_segment stroke) {
    wr_segment parts[WR_MAX_CLIPPED_PART_COUNT];
    parts[0] = stroke;
    size_t part_count =
        is_all_rock(&boundaries[0]) ? 1 : wr_clip_segment(&boundaries[0], stroke, false, parts);
    for (size_t i = 0; i < part_count; i++) {
        if (is_all_rock(&boundaries[1])) {
            wr_draw_segment(context, parts[i].from, parts[i].to);
        } else {
            wr_draw_clipped_segment(&boundaries[1], context, parts[i], false);
        }
    }
}

/* The limit that one neighbor sets on a patch's strokes. The stroke at `offset` from the patch's
 * center ends within `length - slope * offset` of its midpoint. */
typedef struct stroke_limit {
    double length, slope;
} stroke_limit;

/* The Voronoi cell of a patch. Each neighbor limits one end of the strokes. */
typedef struct patch_outline {
    stroke_limit limits[2][NEIGHBOR_COUNT]; /* For the start and the end of a stroke. */
} patch_outline;

/* Returns the limits that end strokes along `direction` just short of the perpendicular bisector
 * between the patch at (`column`, `row`) and each neighbor. */
static patch_outline compute_patch_outline(int32_t column, int32_t row, wr_point center,
                                           wr_point direction) {
    int32_t row_parity = row & 1;
    const wr_cell neighbor_offsets[NEIGHBOR_COUNT] = {
        {-1, 0},        {1, 0}, {row_parity - 1, -1}, {row_parity, -1}, {row_parity - 1, 1},
        {row_parity, 1}};
    patch_outline outline;
    for (int i = 0; i < NEIGHBOR_COUNT; i++) {
        wr_point to_neighbor = wr_subtract_points(
            get_patch(column + neighbor_offsets[i].x, row + neighbor_offsets[i].y).center, center);
        double rate = wr_dot(direction, to_neighbor), scale = 1 / (fabs(rate) + 1e-12);
        outline.limits[rate > 0][i] =
            (stroke_limit){0.49 * wr_dot(to_neighbor, to_neighbor) * scale,
                           wr_dot(wr_rotate_left(direction), to_neighbor) * scale};
        outline.limits[rate <= 0][i] = (stroke_limit){PATCH_RADIUS, 0};
    }
    return outline;
}

/* Returns the length of one half of the stroke at `offset`, within `limits`. */
static double get_half_length(const stroke_limit limits[static NEIGHBOR_COUNT], double offset) {
    double length = PATCH_RADIUS;
    for (int i = 0; i < NEIGHBOR_COUNT; i++) {
        double max_length = limits[i].length - limits[i].slope * offset;
        length = WR_MIN(length, max_length);
    }
    return length;
}

/* Draws the strokes of `patch`, clipped to its Voronoi cell and to the rock. A few patches are
 * drawn as a stone instead. */
static void draw_patch(wr_draw_context *context, hatched_floors floors, int32_t column, int32_t row,
                       hatch_patch patch) {
    wr_box box = wr_make_box_around(patch.center, PATCH_EXTENT);
    wr_floor_boundary boundaries[2]; /* Of the visible floor, and of the hidden floor. */
    wr_find_floor_boundary(&boundaries[0], floors.visible, box);
    boundaries[1].count = 0;
    boundaries[1].origin = patch.center;
    boundaries[1].is_origin_on_floor = false;
    if (floors.hidden) {
        wr_find_floor_boundary(&boundaries[1], floors.hidden, box);
    }
    wr_seed seed = patch.seed;
    if (wr_random_index(wr_advance_seed(&seed), PATCHES_PER_STONE) == 0 &&
        is_circle_on_one_side(&boundaries[0], patch.center, STONE_CLEARANCE, false)) {
        if (is_circle_on_one_side(&boundaries[1], patch.center, STONE_CLEARANCE, false) ||
            touches_floor_cell(floors.visible, patch.center, STONE_CLEARANCE)) {
            draw_stone(context, patch.center, STONE_RADIUS, seed);
        }
        return;
    }
    wr_point direction = get_stroke_direction(column, row, wr_advance_seed(&seed));
    patch_outline outline = compute_patch_outline(column, row, patch.center, direction);
    for (int stroke = -STROKES_PER_PATCH / 2; stroke <= STROKES_PER_PATCH / 2; stroke++) {
        wr_point jitter = wr_get_jitter(wr_advance_seed(&seed));
        double offset = (stroke + 0.1 * jitter.x) * STROKE_GAP;
        double low = -get_half_length(outline.limits[0], offset);
        double high = get_half_length(outline.limits[1], offset);
        if (high - low > STROKE_GAP) {
            wr_point origin = wr_add_scaled(patch.center, wr_rotate_left(direction), offset);
            wr_segment line = {wr_add_scaled(origin, direction, low),
                               wr_add_scaled(origin, direction, high + 0.03 * jitter.y)};
            draw_stroke(context, boundaries, line);
        }
    }
}

/* Returns true if a wall between floor and rock lies within two cells of `box`. */
static bool has_boundary_near(const wr_wall_geometry *geometry, wr_box box) {
    for (wr_side side = WR_WEST; side <= WR_NORTH; side++) {
        wr_rect nearby = wr_get_nearby_rect(&geometry->boundary[side], box, 2);
        for (int32_t y = nearby.top; y < nearby.bottom; y++) {
            for (int32_t x = nearby.left; x < nearby.right; x++) {
                if (wr_bitmap_get_bit(&geometry->boundary[side], x, y)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* Draws the patches whose lattice positions are in `block`. */
static void draw_block(wr_draw_context *context, hatched_floors floors, wr_rect block) {
    wr_box box = {block.left * COLUMN_STEP, block.top * ROW_STEP, block.right * COLUMN_STEP,
                  block.bottom * ROW_STEP};
    bool is_near_hidden = floors.hidden && has_boundary_near(floors.hidden, box);
    if (!is_near_hidden && !has_boundary_near(floors.visible, box)) {
        return;
    }
    for (int32_t row = block.top; row < block.bottom; row++) {
        for (int32_t column = block.left; column < block.right; column++) {
            hatch_patch patch = get_patch(column, row);
            if (is_near_wall(floors.visible, patch) ||
                (is_near_hidden && !touches_floor_cell(floors.visible, patch.center, 0) &&
                 is_near_wall(floors.hidden, patch))) {
                draw_patch(context, floors, column, row, patch);
            }
        }
    }
}

void wr_draw_hatching(wr_draw_context *context, const wr_wall_geometry *geometry,
                      const wr_wall_geometry *hidden) {
    wr_box level = {0, 0, geometry->floor.width, geometry->floor.height};
    /* The bounds of the lattice points whose patches may be visible. */
    wr_box visible = wr_intersect_boxes(
        wr_inflate_box(context->window, PATCH_EXTENT + MAX_JITTER + context->pixel),
        wr_inflate_box(level, MAX_DEPTH + MAX_JITTER));
    if (visible.left > visible.right || visible.top > visible.bottom) {
        return;
    }
    wr_rect lattice = {(int32_t)floor(visible.left / COLUMN_STEP),
                       (int32_t)ceil(visible.top / ROW_STEP),
                       (int32_t)floor(visible.right / COLUMN_STEP) + 1,
                       (int32_t)floor(visible.bottom / ROW_STEP) + 1};
    for (int32_t top = lattice.top; top < lattice.bottom && !context->failed; top += BLOCK_SIZE) {
        for (int32_t left = lattice.left; left < lattice.right; left += BLOCK_SIZE) {
            draw_block(context, (hatched_floors){geometry, hidden},
                       (wr_rect){left, top, WR_MIN(left + BLOCK_SIZE, lattice.right),
                                 WR_MIN(top + BLOCK_SIZE, lattice.bottom)});
        }
    }
}

/* Draws one to three stones in `cell`, if its position selects it. They are too small to be
 * mistaken for obstacles. */
static void scatter_stones(wr_draw_context *context, const wr_wall_geometry *geometry,
                           wr_cell cell) {
    wr_seed seed = wr_derive_position_seed(cell.x, cell.y);
    if (wr_random_index(wr_advance_seed(&seed), CAVE_CELLS_PER_CLUSTER) > 0) {
        return;
    }
    wr_floor_boundary boundary;
    wr_find_floor_boundary(&boundary, geometry, wr_make_box_around(wr_get_cell_center(cell), 0.5));
    wr_point radial =
        wr_scale_point(wr_normalize_point(wr_get_jitter(wr_advance_seed(&seed))), 0.2);
    for (int i = wr_random_int(wr_advance_seed(&seed), 1, 3); i > 0; i--) {
        wr_point center = wr_add_points(wr_get_cell_center(cell), radial);
        if (is_circle_on_one_side(&boundary, center, 0.25, true)) {
            draw_stone(context, center, 0.03 + 0.035 * i, wr_advance_seed(&seed));
        }
        radial = wr_rotate_point(radial, (wr_point){-0.4, 0.9});
    }
}

void wr_draw_cave_stones(wr_draw_context *context, const wr_wall_geometry *geometry) {
    for (size_t i = 0; i < geometry->level->rooms.count; i++) {
        const wr_room *room = &geometry->level->rooms.items[i];
        wr_rect visible = wr_get_nearby_rect(
            &geometry->floor, wr_intersect_boxes(room->shape.box, context->window), 1);
        for (int32_t y = visible.top; room->is_cave && y < visible.bottom; y++) {
            for (int32_t x = visible.left; x < visible.right; x++) {
                if (wr_shape_has_cell(&room->shape, x, y)) {
                    scatter_stones(context, geometry, (wr_cell){x, y});
                }
            }
        }
    }
}
