/* Builds the 3D model of a town, in metres. */
#include "base/interner.h"
#include "kinds/town/hull.h"
#include "render/convex_pieces.h"
#include "render/model.h"

/* Flat surfaces have different elevations, which prevents z-fighting. */
constexpr double STREET_LEVEL = 0.1;
constexpr double BLOCK_LEVEL = 0.2;
constexpr double WATER_LEVEL = 0.3;
constexpr double BRIDGE_HEIGHT = 1.0;
constexpr double PIER_HEIGHT = 1.2;
constexpr double RAMPART_HEIGHT = 8.0;
constexpr double TOWER_HEIGHT = 13.0;
constexpr double ROOF_PITCH = 0.85;
constexpr double MAX_ROOF_RISE = 9.0;

constexpr int ROUND_SIDES = 8;

/* The grounds of blocks come first, and the colours that the recipe gives last. */
enum {
    LAND = WR_GROUND_COUNT,
    STREETS,
    WATER,
    STONE,
    WALLS,
    ROOFS,
    TRUNKS,
    CROWNS,
    SEA,
    PIERS,
    SHIPS,
    SAILS,
    MESH_COUNT
};

static const wr_mesh mesh_kinds[MESH_COUNT] = {
    [WR_GROUND_YARD] = {"yards", 0, 0xb5a888ff},
    [WR_GROUND_GARDEN] = {"gardens", 0, 0x93b566ff},
    [WR_GROUND_SQUARE] = {"squares", 0, 0xcfc7b8ff},
    [WR_GROUND_MARKET] = {"markets", 0, 0xd8c9a8ff},
    [WR_GROUND_PARK] = {"parks", 0, 0x7db05aff},
    [WR_GROUND_FIELD] = {"fields", 0, 0xd2b862ff},
    [WR_GROUND_MEADOW] = {"meadows", 0, 0x9cbf6aff},
    [WR_GROUND_ORCHARD] = {"orchards", 0, 0x8db35eff},
    [WR_GROUND_WOOD] = {"woods", 0, 0x648f4cff},
    [LAND] = {"land", 0, 0xa3bb76ff},
    [STREETS] = {"streets", 0, 0xd9cba6ff},
    [WATER] = {"water", 0, 0x5a9fcaff},
    [STONE] = {"ramparts and bridges", 0, 0x9a968eff},
    [WALLS] = {"walls", 0, 0xefe3c6ff},
    [ROOFS] = {"roofs", 0, 0xb9553cff},
    [TRUNKS] = {"trunks", 0, 0x6b4930ff},
    [CROWNS] = {"trees", 0, 0x4b8a42ff},
    [SEA] = {"sea", 0, 0x4f93c2ff},
    [PIERS] = {"piers", 0, 0xb08d60ff},
    [SHIPS] = {"ships", 0, 0x7a5433ff},
    [SAILS] = {"sails", 0, 0xf4eedeff},
};

typedef struct mesh_builder {
    wr_model *model;
    const warren_map *map;
    wr_interner colors;
    wr_mesh *mesh; /* The mesh and the elevation of the current flat shape. */
    double elevation;
} mesh_builder;

/* Returns the model vertex at `height` above the map's `point`. */
static wr_vertex make_vertex(wr_point point, double height) {
    return (wr_vertex){{point.x, -point.y, height}, {0, 0}};
}

/* Adds a triangle whose corners wind like a ring of the map. Negating y reverses that order. */
static void add_triangle(const mesh_builder *builder, wr_mesh *mesh, wr_vertex a, wr_vertex b,
                         wr_vertex c) {
    wr_facet facet;
    wr_facet_init(&facet, (const wr_vertex[]){c, b, a}, 3);
    wr_model_add_facet(builder->model, mesh, &facet);
}

/* Adds one convex `piece` of the current flat shape. Returns false if the model has failed. */
[[nodiscard]] static bool add_piece(void *user, wr_facet *piece) {
    const mesh_builder *builder = user;
    wr_facet facet;
    facet.count = piece->count;
    for (uint32_t i = 0; i < piece->count; i++) {
        facet.corners[i] =
            make_vertex(piece->corners[piece->count - 1 - i].texel, builder->elevation);
    }
    wr_model_add_facet(builder->model, builder->mesh, &facet);
    return !builder->model->failed;
}

/* Adds `shape` to `mesh` as a horizontal surface at `elevation`. */
static void add_flat_shape(mesh_builder *builder, wr_mesh *mesh, wr_shape shape, double elevation) {
    wr_workspace workspace = {builder->model->arena, builder->model->arena, NULL};
    builder->mesh = mesh;
    builder->elevation = elevation;
    builder->model->failed =
        builder->model->failed || !wr_for_each_convex_piece(&workspace, &shape, add_piece, builder);
}

/* Adds the interior of `ring` to mesh `mesh` as a horizontal surface at `elevation`. */
static void add_flat_ring(mesh_builder *builder, int mesh, const wr_ring *ring, double elevation) {
    wr_polygon outline = {ring, 1};
    wr_shape shape = {wr_get_point_bounds(ring->points, ring->count), &outline, NULL};
    add_flat_shape(builder, &builder->model->meshes[mesh], shape, elevation);
}

/* Adds a vertical face from the ground to `height` along each edge of `ring`. */
static void add_walls(const mesh_builder *builder, int mesh, const wr_ring *ring, double height) {
    for (uint32_t i = 0; i < ring->count; i++) {
        wr_segment edge = wr_get_ring_edge(ring, i);
        wr_facet facet;
        wr_facet_init_wall(
            &facet, (wr_segment){{edge.to.x, -edge.to.y}, {edge.from.x, -edge.from.y}}, height, 0);
        wr_model_add_facet(builder->model, &builder->model->meshes[mesh], &facet);
    }
}

static wr_point get_nearer_end(wr_segment ridge, wr_point point) {
    return wr_get_nearest_parameter(ridge, point) < 0.5 ? ridge.from : ridge.to;
}

/* Adds the roof of `wing`, with its ridge `rise` above the eaves, by joining each corner to the
 * nearer end of the ridge. A vertical face is a gable, and goes to the mesh of the walls. */
static void add_roof(const mesh_builder *builder, wr_mesh *mesh, const wr_wing *wing, double rise) {
    double eaves = wing->height;
    for (uint32_t i = 0; i < wing->outline.count; i++) {
        wr_segment edge = wr_get_ring_edge(&wing->outline, i);
        wr_segment top = {get_nearer_end(wing->ridge, edge.from),
                          get_nearer_end(wing->ridge, edge.to)};
        /* Of the two diagonals, take one that folds neither half over. */
        bool starts_low = wr_get_orientation(edge.from, top.to, top.from) >= 0;
        wr_point peak = starts_low ? top.to : top.from;
        bool is_gable = wr_is_near_segment(edge, peak, 0.1);
        add_triangle(builder, is_gable ? &builder->model->meshes[WALLS] : mesh,
                     make_vertex(edge.from, eaves), make_vertex(edge.to, eaves),
                     make_vertex(peak, eaves + rise));
        add_triangle(builder, mesh, make_vertex(starts_low ? edge.from : edge.to, eaves),
                     make_vertex(top.to, eaves + rise), make_vertex(top.from, eaves + rise));
    }
}

/* Returns the height of the ridge of `wing` above its eaves. */
static double compute_roof_rise(const wr_wing *wing) {
    wr_point middle = wr_get_segment_midpoint(wing->ridge);
    double run = INFINITY;
    for (uint32_t i = 0; i < wing->outline.count; i++) {
        wr_point nearest =
            wr_get_nearest_segment_point(wr_get_ring_edge(&wing->outline, i), middle);
        run = WR_MIN(run, wr_get_distance(nearest, middle));
    }
    bool is_spire = wr_are_points_equal(wing->ridge.from, wing->ridge.to) && wing->height > 3 * run;
    return is_spire ? 3 * run : WR_MIN(ROOF_PITCH * run, MAX_ROOF_RISE);
}

/* Returns the mesh for the recipe's `color`, or mesh `default_mesh` if `color` is 0. */
static wr_mesh *get_color_mesh(const mesh_builder *builder, warren_color color, int default_mesh) {
    size_t index =
        color ? MESH_COUNT + wr_find_interned_string(&builder->colors, &color, sizeof color)
              : (size_t)default_mesh;
    return &builder->model->meshes[index];
}

static void add_building(const mesh_builder *builder, const wr_building *building) {
    for (uint32_t i = 0; i < building->wing_count; i++) {
        const wr_wing *wing = &building->wings[i];
        add_walls(builder, WALLS, &wing->outline, wing->height);
        add_roof(builder, get_color_mesh(builder, building->color, ROOFS), wing,
                 compute_roof_rise(wing));
    }
}

/* Adds a box of `height` for each segment of `paths`. Streets get only its top. */
static void add_paths(mesh_builder *builder, int mesh, const wr_town_paths *paths, double height) {
    for (size_t path_index = 0; path_index < paths->count; path_index++) {
        const wr_town_path *path = &paths->items[path_index];
        for (uint32_t i = 1; i < path->count; i++) {
            wr_point from = path->points[i - 1];
            wr_point to = path->points[i];
            wr_point side = wr_scale_point(
                wr_rotate_left(wr_normalize_point(wr_subtract_points(to, from))), path->width / 2);
            const wr_point points[] = {wr_subtract_points(from, side), wr_subtract_points(to, side),
                                       wr_add_points(to, side), wr_add_points(from, side)};
            add_flat_ring(builder, mesh, &(wr_ring){points, 4, false}, height);
            add_walls(builder, mesh, &(wr_ring){points, 4, false}, mesh == STREETS ? 0 : height);
        }
    }
}

/* Returns a regular polygonal wing with a spire. Its ROUND_SIDES corners are stored in `points`. */
static wr_wing make_round_wing(wr_point center, double radius, double height, wr_point *points) {
    for (int i = 0; i < ROUND_SIDES; i++) {
        points[i] = wr_add_scaled(center, wr_degrees_to_direction(360.0 * i / ROUND_SIDES), radius);
    }
    return (wr_wing){{points, ROUND_SIDES, false}, {center, center}, height, true};
}

static void add_tower(const mesh_builder *builder, wr_town_circle tower) {
    wr_point points[ROUND_SIDES];
    wr_wing wing = make_round_wing(tower.center, tower.radius, TOWER_HEIGHT, points);
    add_walls(builder, STONE, &wing.outline, wing.height);
    add_roof(builder, &builder->model->meshes[ROOFS], &wing, 1.5 * tower.radius);
}

/* Adds a trunk, and a crown of two cones that share their base. */
static void add_tree(const mesh_builder *builder, wr_town_circle tree) {
    wr_point points[ROUND_SIDES];
    wr_wing crown = make_round_wing(tree.center, tree.radius, 1.3 * tree.radius, points);
    wr_mesh *leaves = &builder->model->meshes[CROWNS];
    add_roof(builder, leaves, &crown, 1.5 * tree.radius);
    for (uint32_t i = 0; i < ROUND_SIDES; i++) {
        wr_segment edge = wr_get_ring_edge(&crown.outline, i);
        add_triangle(builder, leaves, make_vertex(edge.to, crown.height),
                     make_vertex(edge.from, crown.height),
                     make_vertex(tree.center, tree.radius / 2));
    }
    wr_box trunk = wr_inflate_box(wr_get_segment_bounds(crown.ridge), tree.radius / 8);
    wr_model_add_block(builder->model, &builder->model->meshes[TRUNKS], trunk, 0, tree.radius);
}

/* Adds the hull of `ship`, and a square sail on each mast. */
static void add_ship(mesh_builder *builder, const wr_town_path *ship) {
    wr_mesh *meshes = builder->model->meshes;
    wr_point corners[WR_HULL_CORNER_COUNT];
    wr_ring hull = {corners, WR_HULL_CORNER_COUNT, false};
    double deck = WATER_LEVEL + 0.35 * ship->width;
    double top = deck + 2.4 * ship->width;
    wr_trace_hull(ship, corners);
    add_flat_ring(builder, SHIPS, &hull, deck);
    add_walls(builder, SHIPS, &hull, deck);
    for (int mast = 0; mast < wr_count_masts(ship); mast++) {
        double at = wr_get_mast_position(ship, mast);
        wr_box post = wr_make_box_around(wr_get_deck_point(ship, at, 0), ship->width / 25);
        wr_model_add_block(builder->model, &meshes[SHIPS], post, deck, top);
        /* Each face is seen from one side only. */
        for (int side = -1; side <= 1; side += 2) {
            wr_point from = wr_get_deck_point(ship, at + 0.02, 0.6 * side);
            wr_point to = wr_get_deck_point(ship, at + 0.02, -0.6 * side);
            double foot = wr_lerp(deck, top, 0.25);
            double head = wr_lerp(deck, top, 0.9);
            add_triangle(builder, &meshes[SAILS], make_vertex(from, foot), make_vertex(to, foot),
                         make_vertex(to, head));
            add_triangle(builder, &meshes[SAILS], make_vertex(from, foot), make_vertex(to, head),
                         make_vertex(from, head));
        }
    }
}

/* Registers `color`, unless it is 0, as needing a mesh. Returns false if out of memory. */
[[nodiscard]] static bool intern_color(mesh_builder *builder, warren_color color) {
    return !color || wr_intern_string(&builder->colors, builder->model->arena, &color,
                                      sizeof color) != WR_NO_STRING_ID;
}

/* Allocates the standard meshes and one for each colour in `town`. Returns false if out of
 * memory. */
[[nodiscard]] static bool allocate_meshes(mesh_builder *builder, const wr_town *town) {
    bool ok = true;
    for (size_t i = 0; ok && i < town->parcels.count; i++) {
        ok = intern_color(builder, town->parcels.items[i].color);
    }
    for (size_t i = 0; ok && i < town->buildings.count; i++) {
        ok = intern_color(builder, town->buildings.items[i].color);
    }
    if (!ok || !wr_model_allocate_meshes(builder->model, MESH_COUNT + builder->colors.list.count)) {
        return false;
    }
    memcpy(builder->model->meshes, mesh_kinds, sizeof mesh_kinds);
    for (size_t i = 0; i < builder->colors.list.count; i++) {
        wr_mesh *mesh = &builder->model->meshes[MESH_COUNT + i];
        *mesh = (wr_mesh){"colour", i + 1};
        memcpy(&mesh->color, builder->colors.list.items[i].text, sizeof mesh->color);
    }
    return true;
}

/* Adds the land, the streets, the blocks and the water. */
static void add_ground(mesh_builder *builder, const wr_town *town) {
    wr_mesh *meshes = builder->model->meshes;
    add_flat_shape(builder, &meshes[LAND], wr_get_town_shape(builder->map, 0), 0);
    add_paths(builder, STREETS, &town->streets, STREET_LEVEL);
    for (size_t i = 0; i < town->parcels.count; i++) {
        const wr_parcel *parcel = &town->parcels.items[i];
        if (parcel->kind == WR_BLOCK) {
            add_flat_shape(builder, get_color_mesh(builder, parcel->color, (int)parcel->ground),
                           wr_get_town_shape(builder->map, parcel->region), BLOCK_LEVEL);
        }
    }
    add_flat_shape(builder, &meshes[WATER], town->water, WATER_LEVEL);
    add_flat_shape(builder, &meshes[SEA], town->sea, WATER_LEVEL);
}

bool wr_build_town_model(wr_model *model, const wr_view *view) {
    const wr_town *town = wr_get_town(view->map);
    mesh_builder builder = {model, view->map};
    if (!allocate_meshes(&builder, town)) {
        return false;
    }
    add_ground(&builder, town);
    add_paths(&builder, STONE, &town->bridges, BRIDGE_HEIGHT);
    add_paths(&builder, STONE, &town->walls, RAMPART_HEIGHT);
    add_paths(&builder, PIERS, &town->piers, PIER_HEIGHT);
    for (size_t i = 0; i < town->ships.count; i++) {
        add_ship(&builder, &town->ships.items[i]);
    }
    for (size_t i = 0; i < town->buildings.count; i++) {
        add_building(&builder, &town->buildings.items[i]);
    }
    for (size_t i = 0; i < town->towers.count; i++) {
        add_tower(&builder, town->towers.items[i]);
    }
    for (size_t i = 0; i < town->trees.count; i++) {
        add_tree(&builder, town->trees.items[i]);
    }
    return !model->failed;
}
