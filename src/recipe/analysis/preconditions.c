/* The preconditions under which a property that applies to an element can affect the map. Each
 * predicate returns false only if the property has no effect for any seed. */
#include <string.h>

#include "recipe/analysis/analysis.h"
#include "recipe/population.h"

/* The bytes of a sketch that one step scans. */
static constexpr size_t BYTES_PER_STEP = 64;

/* The evaluation of one predicate. */
typedef struct effect_query {
    const wr_analysis *analysis;
    const wr_resolved_style *style;
    wr_roles roles;
    uint32_t variable; /* A variable among the values read so far, or WR_NO_STRING_ID. */
} effect_query;

/* Returns the parsed value of `property`, and records a variable that it uses. The first variable
 * that the caller has set is preferred. */
static const wr_value *read_value(effect_query *query, wr_property property) {
    wr_compiler *compiler = query->analysis->compiler;
    const wr_declaration *declaration = wr_get_declaration(compiler, query->style, property);
    if (!declaration) {
        return compiler->defaults[property];
    }
    compiler->remaining_steps -= declaration->value_count;
    uint32_t variable = wr_find_used_variable(compiler, declaration);
    const wr_variable_definition *definitions = compiler->definitions.items;
    if (query->variable == WR_NO_STRING_ID ||
        (variable != WR_NO_STRING_ID && definitions[variable].setting &&
         !definitions[query->variable].setting)) {
        query->variable = variable;
    }
    return declaration->value;
}

/* Returns whether some alternative of `value` is none. */
static bool has_none(const wr_value *value) {
    bool is_found = value->kind == WR_VALUE_NONE;
    for (size_t i = 0; !is_found && value->kind == WR_VALUE_CHOICE && i < value->count; i++) {
        is_found = has_none(&value->items[i]);
    }
    return is_found;
}

/* Returns whether some alternative of `value` is the keyword at `index`. */
static bool has_keyword(const wr_value *value, int index) {
    bool is_found = value->kind == WR_VALUE_KEYWORD && value->keyword == index;
    for (size_t i = 0; !is_found && i < value->count; i++) {
        is_found = has_keyword(&value->items[i], index);
    }
    return is_found;
}

static bool can_be_none(effect_query *query, wr_property property) {
    return has_none(read_value(query, property));
}

static bool can_have_value(effect_query *query, wr_property property) {
    return read_value(query, property)->kind != WR_VALUE_NONE;
}

/* Returns whether `property` can be `keyword`, which is the first spelling of one of its
 * keywords. */
static bool can_be_keyword(effect_query *query, wr_property property, const char *keyword) {
    int index = 0;
    size_t length = strlen(keyword);
    const char *cursor = wr_properties[property].words;
    for (; strcspn(cursor, " |") != length || strncmp(cursor, keyword, length) != 0; index++) {
        cursor += strcspn(cursor, " ") + 1;
    }
    return has_keyword(read_value(query, property), index);
}

/* Returns the largest value that the numeric `property` can have; 0 for none. */
static double get_maximum(effect_query *query, wr_property property) {
    return wr_get_value_bounds(read_value(query, property)).high;
}

/* Returns whether the element has a sketch that is known not to contain `tile`. */
static bool has_sketch_without(effect_query *query, char tile) {
    const wr_value *sketch = query->style->style->values[WR_P_FROM];
    if (!can_have_value(query, WR_P_FROM) || sketch->kind != WR_VALUE_FILE) {
        return false;
    }
    const wr_data_node *text = sketch->file->root;
    query->analysis->compiler->remaining_steps -= (int64_t)(text->count / BYTES_PER_STEP);
    return !memchr(text->text, tile, text->count);
}

static bool lacks_sketch(effect_query *query) {
    return can_be_none(query, WR_P_FROM);
}

static bool has_cells_to_generate(effect_query *query) {
    return !has_sketch_without(query, '?') || get_maximum(query, WR_P_LEVELS) > 1;
}

static bool lacks_graph(effect_query *query) {
    return can_be_none(query, WR_P_GRAPH);
}

static bool has_boundary(effect_query *query) {
    return can_have_value(query, WR_P_BOUNDARY);
}

static bool lacks_boundary(effect_query *query) {
    return can_be_none(query, WR_P_BOUNDARY);
}

/* A scene and a maze scale their boundary to their size, and so can a town. */
static bool can_choose_size(effect_query *query) {
    return query->roles & (WR_ROLE(SCENE_ROOT) | WR_ROLE(MAIN_MAZE)) || lacks_boundary(query) ||
           (query->roles & WR_ROLE(TOWN) && (can_be_none(query, WR_P_FIT_BOUNDARY) ||
                                             can_be_keyword(query, WR_P_FIT_BOUNDARY, "yes")));
}

static bool has_body(effect_query *query) {
    return can_have_value(query, WR_P_BODY);
}

static bool lacks_body(effect_query *query) {
    return !has_body(query);
}

static bool lacks_iteration_count(effect_query *query) {
    return can_be_none(query, WR_P_ITERATIONS_COUNT);
}

static bool can_continue_splitting(effect_query *query) {
    return wr_get_value_bounds(read_value(query, WR_P_STOP_CHANCE)).low < 1;
}

/* Returns whether a count or a maximum size can make the splitter cut at least once. */
static bool can_split(effect_query *query) {
    if (can_have_value(query, WR_P_MAX_WIDTH) || can_have_value(query, WR_P_MAX_HEIGHT) ||
        can_have_value(query, WR_P_MAX_AREA)) {
        return true;
    }
    wr_property count = lacks_iteration_count(query) ? WR_P_LEAF_COUNT : WR_P_ITERATIONS_COUNT;
    return can_continue_splitting(query) &&
           (can_be_none(query, count) || get_maximum(query, count) > 1);
}

static bool is_never_true(effect_query *) {
    return false;
}

/* Returns whether the splitter reads `axis` other than in its fallback. */
static bool cuts_along_axis(effect_query *query) {
    read_value(query, WR_P_DISPLAY);
    return !(query->roles & (WR_ROLE(BENT) | WR_ROLE(GROWTH) | WR_ROLE(GRID) | WR_ROLE(OFFGRID) |
                             WR_ROLE(VORONOI)));
}

/* Returns whether `display` can be none, or give a maze's body one of `roles`. */
static bool can_display_have_role(const wr_value *display, wr_roles roles) {
    bool is_found = display->kind == WR_VALUE_NONE ||
                    (display->kind == WR_VALUE_DISPLAY &&
                     wr_get_roles(WR_IN_MAZE, display->display, true) & roles);
    for (size_t i = 0; !is_found && i < display->count; i++) {
        is_found = can_display_have_role(&display->items[i], roles);
    }
    return is_found;
}

/* Returns whether the splitter that `query` is about can stop before the pieces are corridors. */
static bool can_stop_early(effect_query *query) {
    constexpr wr_roles SLANTED_ROLES = WR_ROLE(SLICE) | WR_ROLE(BENT) | WR_ROLE(VORONOI);
    return can_display_have_role(query->style->style->values[WR_P_DISPLAY], SLANTED_ROLES) ||
           can_have_value(query, WR_P_ITERATIONS_COUNT) ||
           get_maximum(query, WR_P_STOP_CHANCE) > 0 || get_maximum(query, WR_P_MIN_WIDTH) > 0 ||
           get_maximum(query, WR_P_MIN_HEIGHT) > 0;
}

/* Returns whether the bound value `body` of a maze can leave pieces for union-find to fill. */
static bool can_body_leave_pieces(effect_query *query, const wr_value *body) {
    bool is_found = body->kind == WR_VALUE_NONE;
    for (size_t i = 0; !is_found && i < body->count; i++) {
        is_found = can_body_leave_pieces(query, &body->items[i]);
    }
    const wr_resolved_style *maze = query->style;
    size_t variant_count = body->kind == WR_VALUE_ELEMENT ? body->link->variants.count : 0;
    for (size_t i = 0; !is_found && i < variant_count; i++) {
        const wr_style *splitter = body->link->variants.items[i].style;
        query->style = &query->analysis->compiler->styles.items[splitter->kind_index];
        read_value(query, WR_P_DISPLAY);
        is_found = can_display_have_role(splitter->values[WR_P_DISPLAY], WR_ROLE(HIDDEN)) ||
                   can_stop_early(query);
    }
    query->style = maze;
    return is_found;
}

static bool lacks_algorithm(effect_query *query) {
    return can_be_none(query, WR_P_ALGORITHM);
}

static bool lacks_cells(effect_query *query) {
    return can_be_none(query, WR_P_CELLS);
}

static bool has_square_cells(effect_query *query) {
    return lacks_cells(query) && can_be_keyword(query, WR_P_LATTICE, "square");
}

static bool uses_kruskal(effect_query *query) {
    return lacks_algorithm(query) || can_be_keyword(query, WR_P_ALGORITHM, "kruskal");
}

/* The body comes first, so that a failure names the splitter and not the algorithm. */
static bool has_undivided_pieces(effect_query *query) {
    return can_body_leave_pieces(query, query->style->style->values[WR_P_BODY]) ||
           can_have_value(query, WR_P_ALGORITHM);
}

static bool lacks_outline(effect_query *query) {
    return lacks_boundary(query) && can_be_none(query, WR_P_MASK);
}

static bool has_maze_pass(effect_query *query) {
    return can_be_keyword(query, WR_P_CONNECT, "maze") ||
           (can_be_keyword(query, WR_P_WALLS, "thin") && lacks_sketch(query));
}

static bool can_choose_walls(effect_query *query) {
    return lacks_sketch(query) || can_be_keyword(query, WR_P_WALLS, "thick");
}

/* Returns the union of the facts about the rooms that the level can have. */
static unsigned get_room_facts(effect_query *query) {
    read_value(query, WR_P_BODY);
    /* A level that is joined by passages gets one room even if none may be carved. */
    bool has_body_rooms =
        get_maximum(query, WR_P_ROOM_SHARE) > 0 || can_be_keyword(query, WR_P_CONNECT, "passages");
    unsigned body_facts = query->analysis->body_room_facts;
    return query->analysis->crossing_room_facts | (!has_body_rooms ? 0
                                                   : body_facts    ? body_facts
                                                                   : WR_ROOM_INHERITS_DOORS);
}

static bool has_room_without_override(effect_query *query) {
    return get_room_facts(query) & WR_ROOM_INHERITS_DOORS ||
           (can_have_value(query, WR_P_FROM) && !has_sketch_without(query, '.'));
}

static bool has_doors(effect_query *query) {
    bool adds_doors = get_maximum(query, WR_P_DOORS) > 0 && has_cells_to_generate(query) &&
                      has_room_without_override(query);
    return adds_doors || query->analysis->body_room_facts & WR_ROOM_HAS_DOORS ||
           query->analysis->crossing_room_facts & WR_ROOM_HAS_DOORS ||
           (can_have_value(query, WR_P_FROM) && !has_sketch_without(query, '+'));
}

static bool lacks_loop_count(effect_query *query) {
    return can_be_none(query, WR_P_LOOPS);
}

static bool has_roads(effect_query *query) {
    return get_maximum(query, WR_P_ROADS) > 0;
}

/* Passages alone form a tree, so with 'loops: 0' any loop must come from something else. */
static bool can_have_loops(effect_query *query) {
    return can_have_value(query, WR_P_GRAPH) || lacks_loop_count(query) ||
           get_maximum(query, WR_P_LOOPS) > 0 || has_roads(query) || has_maze_pass(query) ||
           can_have_value(query, WR_P_FROM) ||
           query->analysis->present_roles & (WR_ROLE(RING) | WR_ROLE(MAZE) | WR_ROLE(UNION));
}

static bool has_intersection(effect_query *query) {
    return get_maximum(query, WR_P_ROADS) > 1;
}

static bool has_crossing(effect_query *query) {
    return can_have_value(query, WR_P_CROSSING);
}

static bool has_forum(effect_query *query) {
    return can_be_keyword(query, WR_P_FORUM, "yes");
}

static bool can_be_stream(effect_query *query) {
    return can_be_keyword(query, WR_P_FORM, "stream");
}

static bool can_be_pool(effect_query *query) {
    return can_be_keyword(query, WR_P_FORM, "pool");
}

static bool has_terrain_placement(effect_query *query) {
    return can_be_keyword(query, WR_P_PLACEMENT, "auto") ||
           can_be_keyword(query, WR_P_PLACEMENT, "scattered") ||
           can_be_keyword(query, WR_P_PLACEMENT, "center") ||
           (can_be_stream(query) && can_be_keyword(query, WR_P_PLACEMENT, "axis")) ||
           (can_be_pool(query) && (can_be_keyword(query, WR_P_PLACEMENT, "wall") ||
                                   can_be_keyword(query, WR_P_PLACEMENT, "corner")));
}

static bool has_symbol(effect_query *query) {
    return can_have_value(query, WR_P_SYMBOL);
}

static bool has_light(effect_query *query) {
    return get_maximum(query, WR_P_LIGHT) > 0;
}

static bool has_level_without_sketch(effect_query *query) {
    return lacks_sketch(query) || get_maximum(query, WR_P_LEVELS) > 1;
}

static bool has_sketch(effect_query *query) {
    return can_have_value(query, WR_P_FROM);
}

static bool shows_levels(effect_query *query) {
    return can_be_none(query, WR_P_OVERVIEW) && can_be_none(query, WR_P_TO);
}

static bool has_river(effect_query *query) {
    return can_be_keyword(query, WR_P_RIVER, "yes") || can_be_keyword(query, WR_P_RIVER, "auto");
}

static bool has_coast(effect_query *query) {
    return can_be_keyword(query, WR_P_COAST, "yes") ||
           (can_be_keyword(query, WR_P_COAST, "auto") && lacks_boundary(query));
}

static bool can_have_wards(effect_query *query) {
    return can_be_none(query, WR_P_POPULATION) ||
           get_maximum(query, WR_P_POPULATION) >= WR_MIN_TOWN_POPULATION ||
           can_be_none(query, WR_P_VILLAGE) || can_be_keyword(query, WR_P_TOWN_WALL, "yes");
}

static bool has_population(effect_query *query) {
    return can_have_value(query, WR_P_POPULATION);
}

static bool lacks_population_or_size(effect_query *query) {
    return can_be_none(query, WR_P_POPULATION) || can_be_none(query, WR_P_WIDTH);
}

static bool has_outskirts(effect_query *query) {
    return can_have_value(query, WR_P_OUTSKIRTS) && can_have_value(query, WR_P_COUNTRY);
}

static bool uses_squarify(effect_query *query) {
    return can_be_keyword(query, WR_P_TILING, "squarify") ||
           (can_be_keyword(query, WR_P_TILING, "auto") && lacks_boundary(query));
}

static bool is_own_surface(effect_query *query) {
    const wr_compiler *compiler = query->analysis->compiler;
    return !wr_get_declaration(compiler, query->style, WR_P_WALL) &&
           !wr_get_declaration(compiler, query->style, WR_P_ROOF);
}

static bool has_pixels(effect_query *query) {
    return can_have_value(query, WR_P_PIXELS);
}

static bool has_bump_noise(effect_query *query) {
    return get_maximum(query, WR_P_BUMP_NOISE) > 0;
}

static bool has_sprite(effect_query *query) {
    return can_have_value(query, WR_P_POINTS_TEXTURE);
}

static bool has_sprite_density(effect_query *query) {
    return get_maximum(query, WR_P_POINTS_DENSITY) > 0;
}

static bool is_texture_an_image(effect_query *query) {
    return read_value(query, WR_P_TEXTURE)->kind != WR_VALUE_ELEMENT;
}

/* A list of properties that ends with WR_PROPERTY_COUNT. */
#define PROPERTIES(...)                                                                            \
    (const wr_property[]) {                                                                        \
        __VA_ARGS__, WR_PROPERTY_COUNT                                                             \
    }

/* On an element that has any of `roles`, `properties` have an effect only if `holds`. */
static const struct precondition {
    const wr_property *properties;
    wr_roles roles;
    bool (*holds)(effect_query *query);
    const char *reason;   /* Why there is no effect otherwise. */
    bool rejects_default; /* See wr_obstacle. */
} preconditions[] = {
    // clang-format off
    {PROPERTIES(WR_P_WIDTH, WR_P_DEPTH), WR_ROLE(MAIN_LEVEL) | WR_ROLE(MAIN_MAZE), lacks_sketch,
     "the sketch determines the size"},
    {PROPERTIES(WR_P_WIDTH, WR_P_DEPTH), WR_ROLE(OUTLINE), can_choose_size,
     "the boundary determines the size"},
    {PROPERTIES(WR_P_COORDINATES, WR_P_FIT_BOUNDARY), WR_ALL_ROLES, has_boundary,
     "there is no boundary file to read"},
    {PROPERTIES(WR_P_PADDING, WR_P_JUSTIFY), WR_ROLE(AREA) | WR_ROLE(LEVEL) | WR_ROLE(RING),
     has_body,
     "it positions the element's body, and there is none"},

    {PROPERTIES(WR_P_LEAF_COUNT), WR_ALL_ROLES, lacks_iteration_count,
     "an iteration count replaces the number of regions"},
    {PROPERTIES(WR_P_LEAF_COUNT, WR_P_ITERATIONS_COUNT), WR_DIVIDER_ROLES, can_continue_splitting,
     "a stop chance of 100% ends the division before any count is reached"},
    {PROPERTIES(WR_P_AXIS), WR_ROLE(GROWTH), cuts_along_axis,
     "growth does not cut along an axis"},
    {PROPERTIES(WR_P_AXIS), WR_ROLE(MAZE_SPLITTER), cuts_along_axis,
     "only bsp-tree, slice and whirl choose an axis for a maze's walls"},
    {PROPERTIES(WR_P_DISPLAY, WR_P_MIN_WIDTH, WR_P_MIN_HEIGHT, WR_P_AXIS, WR_P_RATIO, WR_P_SKEW,
                WR_P_SEEDS, WR_P_COLUMNS, WR_P_ROWS), WR_ROLE(AREA_SPLITTER), can_split,
     "the area is left as one region"},

    {PROPERTIES(WR_P_BODY), WR_ROLE(MAZE), lacks_algorithm,
     "the algorithm replaces the maze's splitter"},
    {PROPERTIES(WR_P_LATTICE), WR_ALL_ROLES, lacks_cells,
     "'cells' replaces the lattice"},
    {PROPERTIES(WR_P_STRAIGHTNESS), WR_ROLE(MAIN_MAZE), has_square_cells,
     "it needs square cells"},
    {PROPERTIES(WR_P_STRAIGHTNESS), WR_ROLE(MAZE), uses_kruskal,
     "it biases only the algorithm kruskal"},
    {PROPERTIES(WR_P_STRAIGHTNESS), WR_ROLE(MAIN_MAZE), lacks_outline,
     "it needs a rectangle or a sketch"},
    {PROPERTIES(WR_P_STRAIGHTNESS), WR_ROLE(MAZE), has_undivided_pieces,
     "the splitter draws every wall; use none, slice, bent or voronoi as the splitter"},
    {PROPERTIES(WR_P_STRAIGHTNESS), WR_ROLE(LEVEL), has_maze_pass,
     "a level with thick walls has winding corridors only with 'connect: maze'"},
    {PROPERTIES(WR_P_BODY, WR_P_ROADS, WR_P_ROOM_SHARE, WR_P_STRAIGHTNESS, WR_P_DEAD_ENDS,
                WR_P_FORUM, WR_P_CROSSING, WR_P_DOORS, WR_P_SECRET_DOORS, WR_P_SECRET_LOOPS),
     WR_ROLE(LEVEL), has_cells_to_generate,
     "the sketch has no ? tile to generate"},
    {PROPERTIES(WR_P_ROOM_COUNT, WR_P_SYMMETRY), WR_ROLE(LEVEL), lacks_graph, "the graph determines the rooms"},
    {PROPERTIES(WR_P_ROOM_SHARE, WR_P_STRAIGHTNESS, WR_P_DEAD_ENDS, WR_P_SECRET_FLOOR),
     WR_ROLE(LEVEL), lacks_graph,
     "the graph determines the rooms, corridors and secrets"},
    {PROPERTIES(WR_P_WALLS), WR_ALL_ROLES, can_choose_walls,
     "a sketch always has thick walls"},
    {PROPERTIES(WR_P_DOORS), WR_ROLE(LEVEL), has_room_without_override,
     "every room, such as a cave or a forum, has a 'doors' of its own"},
    {PROPERTIES(WR_P_LOCKS), WR_ALL_ROLES, has_doors,
     "there is no door to lock", .rejects_default = true},
    {PROPERTIES(WR_P_LOOP_DENSITY), WR_ALL_ROLES, lacks_loop_count,
     "'loops' sets the number of loops"},
    {PROPERTIES(WR_P_HIGHLIGHT_LOOPS), WR_ALL_ROLES, can_have_loops,
     "the level has no loop"},
    {PROPERTIES(WR_P_ROAD_BREADTH), WR_ALL_ROLES, has_roads,
     "there is no road"},
    {PROPERTIES(WR_P_FORUM, WR_P_CROSSING), WR_ALL_ROLES, has_intersection,
     "a forum needs two roads that cross"},
    {PROPERTIES(WR_P_FORUM), WR_ALL_ROLES, has_crossing,
     "'crossing' names no room"},
    {PROPERTIES(WR_P_CROSSING), WR_ALL_ROLES, has_forum,
     "the forum is turned off"},
    {PROPERTIES(WR_P_DISPLAY), WR_ROLE(PURPOSE), is_never_true,
     "a purpose only supplies a name and a note"},

    {PROPERTIES(WR_P_SYMMETRY), WR_ROLE(LEVEL), has_level_without_sketch,
     "a sketch overrides the level's symmetry"},
    {PROPERTIES(WR_P_PROPS), WR_ROLE(LEVEL), has_sketch,
     "a level's props are for the rooms of a sketch; list these on its rooms"},
    {PROPERTIES(WR_P_ROTATION), WR_ROLE(TERRAIN), can_be_stream,
     "a pool has no direction"},
    {PROPERTIES(WR_P_PLACEMENT), WR_ROLE(TERRAIN), has_terrain_placement,
     "terrain is scattered or at the center, a pool at a wall or in a corner, or a stream along "
     "the axis"},
    {PROPERTIES(WR_P_SYMBOL_SIZE), WR_ALL_ROLES, has_symbol,
     "the prop has no 'symbol'"},
    {PROPERTIES(WR_P_LIGHT_COLOR), WR_ALL_ROLES, has_light,
     "'light' is 0"},

    {PROPERTIES(WR_P_BODY, WR_P_WINDOW, WR_P_CELL_LABEL, WR_P_GRID_LINES, WR_P_ROOM_NUMBERS),
     WR_ROLE(WORLD), shows_levels,
     "an overview shows an outer map and no level"},

    {PROPERTIES(WR_P_SPRAWL), WR_ALL_ROLES, lacks_boundary,
     "the outskirts fill all of a boundary"},
    {PROPERTIES(WR_P_SPRAWL), WR_ALL_ROLES, has_outskirts,
     "the town lacks 'country' or 'outskirts'"},
    {PROPERTIES(WR_P_RIVER_WIDTH, WR_P_RIVER_NAME), WR_ROLE(TOWN), has_river,
     "the town has no river"},
    {PROPERTIES(WR_P_COAST), WR_ALL_ROLES, lacks_boundary,
     "the boundary determines the edge of the land"},
    {PROPERTIES(WR_P_SEA_NAME, WR_P_ISLANDS, WR_P_HARBOR, WR_P_WATERFRONT), WR_ALL_ROLES, has_coast,
     "the town has no coast"},
    {PROPERTIES(WR_P_POPULATION), WR_ALL_ROLES, lacks_boundary,
     "the town fills all of a boundary"},
    {PROPERTIES(WR_P_VILLAGE), WR_ALL_ROLES, has_population,
     "the town has no 'population'"},
    {PROPERTIES(WR_P_EXTENT), WR_ALL_ROLES, lacks_population_or_size,
     "the population and the size together determine the extent"},
    {PROPERTIES(WR_P_BODY, WR_P_OUTSKIRTS, WR_P_SPRAWL, WR_P_WATERFRONT), WR_ROLE(TOWN),
     can_have_wards,
     "a village of under 1000 people with no wall has only houses along its lanes"},

    {PROPERTIES(WR_P_ASPECT_RATIO), WR_ALL_ROLES, uses_squarify,
     "only the tiling squarify, which needs a rectangle, has a target ratio"},

    {PROPERTIES(WR_P_CHILD), WR_ALL_ROLES, lacks_body,
     "'body' replaces it"},
    {PROPERTIES(WR_P_COLOR, WR_P_TEXTURE, WR_P_PIXELS, WR_P_PALETTE, WR_P_BUMP_MAP, WR_P_BEVEL,
                WR_P_BUMP_NOISE, WR_P_POINTS_TEXTURE, WR_P_POINTS_DENSITY),
     WR_ROLE(SOLID), is_own_surface,
     "'wall' and 'roof' give the solid its surfaces"},
    {PROPERTIES(WR_P_TEXTURE), WR_ROLE(FACADE) | WR_ROLE(TEXTURE_SERIES) | WR_ROLE(TILE),
     is_texture_an_image,
     "the element behind a facade or tile is its 'background'"},
    {PROPERTIES(WR_P_PALETTE), WR_ALL_ROLES, has_pixels,
     "the element has no 'pixels'"},
    {PROPERTIES(WR_P_BUMP_NOISE_LEVEL), WR_ALL_ROLES, has_bump_noise,
     "'bump-noise' is 0"},
    {PROPERTIES(WR_P_POINTS_DENSITY), WR_ALL_ROLES, has_sprite,
     "the element has no 'points-texture'"},
    {PROPERTIES(WR_P_POINTS_TEXTURE), WR_ALL_ROLES, has_sprite_density,
     "'points-density' is 0"},
    // clang-format on
};

/* Returns whether `row` lists `property`. */
static bool has_property(const struct precondition *row, wr_property property) {
    for (size_t i = 0; row->properties[i] != WR_PROPERTY_COUNT; i++) {
        if (row->properties[i] == property) {
            return true;
        }
    }
    return false;
}

wr_obstacle wr_find_obstacle(const wr_analysis *analysis, const wr_visit *visit,
                             wr_property property) {
    for (size_t i = 0; visit->roles != WR_ALL_ROLES && i < WR_COUNT_OF(preconditions); i++) {
        const struct precondition *row = &preconditions[i];
        effect_query query = {analysis, visit->style, visit->roles, WR_NO_STRING_ID};
        if (visit->roles & row->roles && has_property(row, property) && !row->holds(&query)) {
            return (wr_obstacle){WR_OBSTACLE_PRECONDITION, query.variable, row->reason,
                                 row->rejects_default};
        }
    }
    return (wr_obstacle){WR_NO_OBSTACLE, WR_NO_STRING_ID};
}

/* Returns whether any text in `value` has the tile of a door. */
static bool has_door_tile(const wr_value *value) {
    bool is_found = value->kind == WR_VALUE_TEXT && strchr(value->text, '+');
    for (size_t i = 0; !is_found && i < value->count; i++) {
        is_found = has_door_tile(&value->items[i]);
    }
    return is_found;
}

void wr_record_room_facts(wr_analysis *analysis, const wr_visit *visit) {
    if (!(visit->roles & WR_ROLE(ROOM))) {
        return;
    }
    effect_query query = {analysis, visit->style, visit->roles, WR_NO_STRING_ID};
    bool has_drawn_doors =
        visit->roles & WR_ROLE(STAMP) &&
        (has_door_tile(read_value(&query, WR_P_PATTERN)) || can_have_value(&query, WR_P_FROM));
    unsigned facts = wr_get_declaration(analysis->compiler, visit->style, WR_P_DOORS)
                         ? WR_ROOM_OVERRIDES_DOORS
                         : WR_ROOM_INHERITS_DOORS;
    facts |= has_drawn_doors || get_maximum(&query, WR_P_DOORS) > 0 ? WR_ROOM_HAS_DOORS : 0;
    *(visit->placement == WR_IN_CROSSING ? &analysis->crossing_room_facts
                                         : &analysis->body_room_facts) |= facts;
}
