/* The functions of <warren/level.h>. A warren_level is a wr_level. */
#include <warren/level.h>

#include <string.h>

#include "base/error.h"
#include "kinds/level/graph.h"
#include "kinds/level/output/tile_rows.h"
#include "kinds/level/roles.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"
#include "kinds/level/world_exits.h"
#include "map/map.h"

/* Internal enumerations are converted to the public ones by casts. */
static_assert((unsigned)WR_TO_WEST == WARREN_WEST && (unsigned)WR_TO_NORTH == WARREN_NORTH &&
              (unsigned)WR_TO_EAST == WARREN_EAST && (unsigned)WR_TO_SOUTH == WARREN_SOUTH);
static_assert((unsigned)WR_DOOR_PLAIN == WARREN_DOOR_PLAIN &&
              (unsigned)WR_DOOR_LOCKED == WARREN_DOOR_LOCKED &&
              (unsigned)WR_DOOR_SECRET == WARREN_DOOR_SECRET &&
              (unsigned)WR_DOOR_ARCH == WARREN_DOOR_ARCH &&
              (unsigned)WR_DOOR_DOUBLE == WARREN_DOOR_DOUBLE &&
              (unsigned)WR_DOOR_PORTCULLIS == WARREN_DOOR_PORTCULLIS &&
              (unsigned)WR_DOOR_STEPS == WARREN_DOOR_STEPS);
static_assert((unsigned)WR_STAIRS_UP == WARREN_STAIRS_UP &&
              (unsigned)WR_STAIRS_DOWN == WARREN_STAIRS_DOWN &&
              (unsigned)WR_PILLAR == WARREN_PILLAR && (unsigned)WR_KEY == WARREN_KEY);
static_assert(WR_NO_DOOR == WARREN_NONE && WR_NO_GRAPH_NODE == WARREN_NONE);

struct warren_graph {
    wr_arena arena;
    wr_room_graph graph;
    const wr_room_roles *roles; /* By room. */
    wr_world_exits world_exits;
    wr_level level; /* Only its size and counts are valid, since the map may be freed first. */
};

static const wr_level *get_internal_level(const warren_level *level) {
    return (const wr_level *)level;
}

static warren_cell to_public_cell(wr_cell cell) {
    return (warren_cell){cell.x, cell.y};
}

static bool is_in_bounds(const wr_level *level, warren_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < level->width && cell.y < level->height;
}

size_t warren_map_level_count(const warren_map *map) {
    return map->level_count;
}

const warren_level *warren_map_level_at(const warren_map *map, size_t index) {
    return index < map->level_count ? (const warren_level *)&wr_get_levels(map)[index] : NULL;
}

const char *warren_level_wandering_at(const warren_level *level, size_t index) {
    const wr_level *internal = get_internal_level(level);
    return index < internal->wandering.count ? internal->wandering.items[index] : NULL;
}

bool warren_level_street_at(const warren_level *level, size_t index, warren_street *street) {
    const wr_level *internal = get_internal_level(level);
    if (index >= internal->streets.count) {
        return false;
    }
    wr_rect rect = internal->streets.items[index].rect;
    *street = (warren_street){internal->streets.items[index].name,
                              {rect.left, rect.top, rect.right, rect.bottom}};
    return true;
}

warren_level_info warren_level_describe(const warren_level *level) {
    const wr_level *internal = get_internal_level(level);
    return (warren_level_info){
        .width = internal->width,
        .height = internal->height,
        .columns = internal->is_thick ? internal->width : 2 * internal->width + 1,
        .rows = internal->is_thick ? internal->height : 2 * internal->height + 1,
        .is_thick = internal->is_thick,
        .room_count = internal->rooms.count,
        .door_count = internal->doors.count,
        .feature_count = internal->features.count};
}

bool warren_level_tiles(const warren_map *map, const warren_level *level, uint8_t *tiles,
                        warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_arena arena = wr_make_arena(&map->arena.allocator);
    wr_tile_rows lines;
    bool ok = wr_tile_rows_init(&lines, get_internal_level(level), (wr_tile_overlay){0}, &arena);
    for (size_t y = 0; ok && y < lines.height; y++) {
        char *row = (char *)tiles + y * lines.width;
        if ((lines.height - 1 - y) * lines.width >= WR_TILE_ROW_OVERRUN) {
            wr_fill_next_tile_row(&lines, row);
        } else {
            memcpy(row, wr_get_next_tile_row(&lines), lines.width);
        }
    }
    wr_arena_free(&arena);
    return wr_error_end(error, ok);
}

bool warren_level_can_step(const warren_level *level, warren_cell cell, warren_heading heading) {
    return is_in_bounds(get_internal_level(level), cell) && (unsigned)heading <= WARREN_SOUTH &&
           wr_can_step(get_internal_level(level), (wr_cell){cell.x, cell.y}, (wr_direction)heading);
}

bool warren_level_room_at(const warren_map *map, const warren_level *level, size_t index,
                          warren_room *room) {
    if (index >= get_internal_level(level)->rooms.count) {
        return false;
    }
    const wr_room *internal = &get_internal_level(level)->rooms.items[index];
    const wr_element_kind *kind = internal->kind < map->element_kind_count
                                      ? &map->element_kinds[internal->kind]
                                      : &(wr_element_kind){"", "", 0};
    *room =
        (warren_room){internal->number, internal->shape.box,
                      internal->region, kind->name,
                      kind->classes,    internal->name,
                      internal->note,   internal->data ? *internal->data : (warren_custom_data){}};
    return true;
}

bool warren_level_room_has_cell(const warren_level *level, size_t index, warren_cell cell) {
    return index < get_internal_level(level)->rooms.count &&
           wr_shape_has_cell(&get_internal_level(level)->rooms.items[index].shape, cell.x, cell.y);
}

const char *warren_door_kind_name(warren_door_kind kind) {
    return (unsigned)kind < WR_DOOR_KIND_COUNT ? wr_door_types[kind].name : NULL;
}

const char *warren_feature_kind_name(warren_feature_kind kind) {
    return (unsigned)kind < WR_FEATURE_KIND_COUNT ? wr_feature_types[kind].name : NULL;
}

bool warren_level_door_at(const warren_level *level, size_t index, warren_door *door) {
    if (index >= get_internal_level(level)->doors.count) {
        return false;
    }
    const wr_door *internal = &get_internal_level(level)->doors.items[index];
    *door = (warren_door){to_public_cell(internal->cell),   (warren_heading)internal->side,
                          (warren_door_kind)internal->kind, internal->lock,
                          wr_get_door_width(internal),      internal->is_exterior};
    return true;
}

bool warren_level_feature_at(const warren_level *level, size_t index, warren_feature *feature) {
    if (index >= get_internal_level(level)->features.count) {
        return false;
    }
    const wr_feature *internal = &get_internal_level(level)->features.items[index];
    *feature = (warren_feature){to_public_cell(internal->cell), (warren_feature_kind)internal->kind,
                                internal->lock};
    return true;
}

warren_graph *warren_graph_create(const warren_map *map, const warren_level *level,
                                  warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_arena arena = wr_make_arena(&map->arena.allocator);
    warren_graph *graph = WR_NEW(&arena, warren_graph, 1);
    bool ok =
        graph && wr_build_room_graph(get_internal_level(level), &arena, &graph->graph) &&
        (graph->roles = wr_get_room_roles(map, get_internal_level(level), &graph->graph, &arena)) &&
        wr_find_world_exits(map, get_internal_level(level), &graph->graph, &arena,
                            &graph->world_exits);
    wr_error_end(error, ok);
    if (!ok) {
        wr_arena_free(&arena);
        return NULL;
    }
    graph->arena = arena;
    graph->level = *get_internal_level(level);
    return graph;
}

void warren_graph_free(warren_graph *graph) {
    if (graph) {
        wr_arena_free(&graph->arena);
    }
}

bool warren_graph_space_at(const warren_graph *graph, size_t index, warren_space *space) {
    if (index >= graph->graph.node_count) {
        return false;
    }
    const wr_graph_node *node = &graph->graph.nodes[index];
    bool is_room = index < graph->level.rooms.count;
    wr_room_roles roles = is_room ? graph->roles[index] : (wr_room_roles){};
    *space = (warren_space){.is_room = is_room,
                            .is_choke = node->is_articulation_point,
                            .area = node->area,
                            .distance = node->distance,
                            .exit_count = node->exit_count,
                            .roles = roles.mask,
                            .depth = roles.is_known ? roles.depth : WARREN_NONE};
    return true;
}

uint32_t warren_graph_space_of(const warren_graph *graph, warren_cell cell) {
    return is_in_bounds(&graph->level, cell)
               ? graph->graph
                     .cell_nodes[wr_get_cell_index(&graph->level, (wr_cell){cell.x, cell.y})]
               : WARREN_NONE;
}

bool warren_graph_exit_at(const warren_graph *graph, size_t space, size_t index,
                          warren_exit *exit) {
    if (space >= graph->graph.node_count || index >= graph->graph.nodes[space].exit_count) {
        return false;
    }
    const wr_exit *internal = &graph->graph.nodes[space].exits[index];
    *exit = (warren_exit){internal->to, to_public_cell(internal->cell),
                          (warren_heading)internal->direction, internal->door, internal->is_bridge};
    return true;
}

bool warren_graph_world_exit_at(const warren_graph *graph, size_t index, warren_world_exit *exit) {
    if (index >= graph->world_exits.count) {
        return false;
    }
    *exit = graph->world_exits.items[index];
    return true;
}
