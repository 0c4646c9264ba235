/* The targets of the property table: for each, the roles of the elements that read a property, and
 * a description of those elements for error messages and the reference page. */
#ifndef WR_RECIPE_TARGETS_H
#define WR_RECIPE_TARGETS_H

#include "recipe/role.h"

// clang-format off
#define WR_TARGET_ANY(X) X(WR_ALL_ROLES, "any element")
#define WR_TARGET_CONTAINER(X) \
    X(WR_DIVIDER_ROLES | WR_ROLE(AREA) | WR_ROLE(LEVEL) | WR_ROLE(RING) | WR_ROLE(MAZE) | \
      WR_ROLE(WORLD) | WR_ROLE(TOWN) | WR_ROLE(TOWN_AREA) | WR_ROLE(TERRACE) | WR_ROLE(ROW) \
      | WR_ROLE(FENCE) | WR_ROLE(UNION) | WR_ROLE(TEXTURE_SERIES) | WR_ROLE(TILE) | \
      WR_ROLE(VILLAGE), \
      "a container")
#define WR_TARGET_SIZED(X) \
    X(WR_ROLE(SIZED) | WR_ROLE(BUILDING), \
      "any element but a maze's splitter, a world's level and a town's areas")
#define WR_TARGET_TALL(X) \
    X(WR_ROLE(TALL) | WR_ROLE(BUILDING) | WR_ROLE(ROW) | WR_ROLE(FENCE) | WR_ROLE(UNION), \
      "an element of a scene, or a building")
#define WR_TARGET_PADDED(X) \
    X(WR_SPLITTER_ROLES | WR_ROLE(AREA) | WR_ROLE(LEVEL) | WR_ROLE(RING) | \
      WR_ROLE(TOWN_AREA) | WR_ROLE(TERRACE) | WR_ROLE(BUILDING) | WR_ROLE(TREEMAP) | \
      WR_ROLE(ROW) | WR_ROLE(UNION) | WR_ROLE(FACADE) | WR_ROLE(TEXTURE_SERIES) | \
      WR_ROLE(TILE), \
      "a container, a building or a treemap, but not a maze, world, town or fence")
#define WR_TARGET_JUSTIFIED(X) \
    X(WR_ROLE(AREA_SPLITTER) | WR_ROLE(SCENE_SPLITTER) | WR_ROLE(AREA) | WR_ROLE(LEVEL) | \
      WR_ROLE(RING) | WR_ROLE(ROW) | WR_ROLE(UNION) | WR_ROLE(FACADE) | \
      WR_ROLE(TEXTURE_SERIES), \
      "a splitter or area outside a town, a level, a ring, a row, a union or a facade")
#define WR_TARGET_NAMED(X) \
    X(WR_ROLE(ROOM) | WR_ROLE(PURPOSE) | WR_ROLE(TOWN) | WR_ROLE(WARD) | \
      WR_ROLE(BUILDING) | WR_ROLE(POINT_OF_INTEREST) | WR_ROLE(BUILDING_TYPE) | \
      WR_ROLE(STOREY) | WR_ROLE(BUILDING_ROOM), \
      "a room, a purpose, a town, a ward, a building, its type or floor, or a point of interest")
#define WR_TARGET_NOTED(X) \
    X(WR_ROLE(ROOM) | WR_ROLE(PURPOSE) | WR_ROLE(BUILDING) | WR_ROLE(POINT_OF_INTEREST) | \
      WR_ROLE(BUILDING_ROOM), \
      "a room, a purpose, a building or a point of interest")
#define WR_TARGET_OWNED(X) \
    X(WR_ROLE(BUILDING) | WR_ROLE(POINT_OF_INTEREST) | WR_ROLE(BUILDING_TYPE), \
      "a building, a building type or a point of interest")
#define WR_TARGET_COLORED(X) \
    X(WR_ROLE(PARTITION) | WR_ROLE(TOWN_AREA) | WR_ROLE(BUILDING) | WR_ROLE(SOLID) | \
      WR_ROLE(TEXTURE) | WR_ROLE(PROP) | WR_ROLE(TERRAIN) | WR_ROLE(POINT_OF_INTEREST), \
      "a region of a partition, a prop, terrain, a block, a building, a point of interest, " \
      "a solid or a texture")
#define WR_TARGET_OUTLINE(X) X(WR_ROLE(OUTLINE), "the root")
#define WR_TARGET_ROOT(X) X(WR_ROLE(ROOT), "the root")
#define WR_TARGET_SPLITTER(X) X(WR_SPLITTER_ROLES, "a splitter")
#define WR_TARGET_DIVIDER(X) X(WR_DIVIDER_ROLES, "a splitter, except in a maze")
#define WR_TARGET_SPLITTER_OR_SLOTTED(X) \
    X(WR_SPLITTER_ROLES | WR_ROLE(SLOTTED), \
      "a splitter, or an element of a scene")
#define WR_TARGET_CENTERED(X) \
    X(WR_ROLE(WHIRL) | WR_ROLE(SCENE_SPLITTER) | WR_ROLE(FACADE) | WR_ROLE(TOWN) | \
      WR_ROLE(VILLAGE), \
      "whirl, any splitter in a scene, a facade, a town or its village")
#define WR_TARGET_WHIRL(X) X(WR_ROLE(WHIRL), "whirl")
#define WR_TARGET_SLANTED(X) X(WR_ROLE(SLICE) | WR_ROLE(BENT), "slice or bent")
#define WR_TARGET_SEEDED(X) X(WR_ROLE(GROWTH) | WR_ROLE(VORONOI), "growth or voronoi")
#define WR_TARGET_VORONOI(X) X(WR_ROLE(VORONOI), "voronoi")
#define WR_TARGET_GRID_OR_OFFGRID(X) X(WR_ROLE(GRID) | WR_ROLE(OFFGRID), "grid or offgrid")
#define WR_TARGET_GRID(X) X(WR_ROLE(GRID), "grid")
#define WR_TARGET_OFFGRID(X) X(WR_ROLE(OFFGRID), "offgrid")
#define WR_TARGET_LEVEL(X) X(WR_ROLE(LEVEL), "a level")
#define WR_TARGET_SYMMETRIC(X) \
    X(WR_ROLE(LEVEL) | WR_ROLE(AREA_SPLITTER) | WR_ROLE(AREA) | WR_ROLE(ROW), \
      "a level, or a splitter, area or series in one")
#define WR_TARGET_MAIN_LEVEL(X) X(WR_ROLE(MAIN_LEVEL), "a level, except in a world")
#define WR_TARGET_SKETCHED(X) \
    X(WR_ROLE(LEVEL) | WR_ROLE(STAMP) | WR_ROLE(MAIN_MAZE), \
      "a level, a stamp, or a maze outside a level")
#define WR_TARGET_LEVEL_OR_MAZE(X) X(WR_ROLE(LEVEL) | WR_ROLE(MAZE), "a level or a maze")
#define WR_TARGET_LEVEL_OR_ROOM(X) X(WR_ROLE(LEVEL) | WR_ROLE(ROOM), "a room or a level")
#define WR_TARGET_ROOM(X) X(WR_ROLE(ROOM) | WR_ROLE(BARE_LEVEL), "a room, or a level without a body")
#define WR_TARGET_GRAPH_ROOM(X) X(WR_ROLE(GRAPH_ROOM), "a room of a graph")
#define WR_TARGET_FURNISHED(X) \
    X(WR_ROLE(LEVEL) | WR_ROLE(ROOM) | WR_ROLE(PURPOSE) | WR_ROLE(PROP) | \
      WR_ROLE(BUILDING_TYPE) | WR_ROLE(BUILDING_ROOM), \
      "a room, a purpose, a prop, a building type, or a level for the rooms of its sketch")
#define WR_TARGET_LEVEL_ROOM_OR_PURPOSE(X) \
    X(WR_ROLE(LEVEL) | WR_ROLE(ROOM) | WR_ROLE(BUILDING_ROOM) | WR_ROLE(PURPOSE), \
      "a room, a purpose or a level")
#define WR_TARGET_DOOR_OWNER(X) \
    X(WR_ROLE(LEVEL) | WR_ROLE(ROOM) | WR_ROLE(BUILDING_ROOM) | WR_ROLE(PURPOSE) | \
      WR_ROLE(BUILDING_TYPE), \
      "a room, a purpose, a level, or a building type for its front door")
#define WR_TARGET_PROP(X) X(WR_ROLE(PROP), "a prop")
#define WR_TARGET_TERRAIN(X) X(WR_ROLE(TERRAIN), "terrain")
#define WR_TARGET_PROP_OR_TERRAIN(X) X(WR_ROLE(PROP) | WR_ROLE(TERRAIN), "a prop or terrain")
#define WR_TARGET_ROTATED(X) \
    X(WR_ROLE(PROP) | WR_ROLE(TERRAIN) | WR_ROLE(STAMP), "a prop, a stream or a stamp")
#define WR_TARGET_STAMP(X) X(WR_ROLE(STAMP), "a stamp")
#define WR_TARGET_MAZE(X) X(WR_ROLE(MAZE), "a maze")
#define WR_TARGET_MAIN_MAZE(X) X(WR_ROLE(MAIN_MAZE), "a maze outside a level")
#define WR_TARGET_WORLD(X) X(WR_ROLE(WORLD), "a world")
#define WR_TARGET_LEVEL_ROOT(X) X(WR_ROLE(LEVEL_ROOT), "the root of a level, maze, world or building")
#define WR_TARGET_LEVEL_ROOT_OR_TOWN(X) \
    X(WR_ROLE(LEVEL_ROOT) | WR_ROLE(TOWN), \
      "the root of a level, maze, world, building or town")
#define WR_TARGET_TOWN(X) X(WR_ROLE(TOWN), "a town")
#define WR_TARGET_STREETED(X) \
    X(WR_ROLE(TOWN) | WR_ROLE(VILLAGE) | WR_ROLE(STREET_SPLITTER) | WR_ROLE(TOWN_AREA), \
      "a town or its village, or a splitter, ward or block between its streets")
#define WR_TARGET_TOWN_OR_GROUND(X) X(WR_ROLE(TOWN) | WR_ROLE(GROUND), "a town, a ward or a block")
#define WR_TARGET_SETTLEMENT(X) X(WR_ROLE(TOWN) | WR_ROLE(VILLAGE), "a town or its village")
#define WR_TARGET_SITED(X) \
    X(WR_ROLE(LANDMARK) | WR_ROLE(POINT_OF_INTEREST), \
      "a landmark, a square or a point of interest")
#define WR_TARGET_POINT_OF_INTEREST(X) X(WR_ROLE(POINT_OF_INTEREST), "a point of interest")
#define WR_TARGET_PREMISES(X) \
    X(WR_ROLE(BUILDING) | WR_ROLE(POINT_OF_INTEREST), "a building or a point of interest")
#define WR_TARGET_GROUND(X) X(WR_ROLE(GROUND), "a ward or a block")
#define WR_TARGET_TERRACE(X) X(WR_ROLE(TERRACE), "a terrace")
#define WR_TARGET_LOT_DIVIDER(X) \
    X(WR_ROLE(TERRACE) | WR_ROLE(LOT_SPLITTER), \
      "a terrace, or a splitter in a block")
#define WR_TARGET_BUILDING(X) X(WR_ROLE(BUILDING), "a building")
#define WR_TARGET_BUILDING_PLAN(X) X(WR_ROLE(BUILDING_PLAN), "a building plan")
#define WR_TARGET_BUILDING_TYPE(X) X(WR_ROLE(BUILDING_TYPE), "a building type")
#define WR_TARGET_BUILDING_PLAN_OR_TYPE(X) \
    X(WR_ROLE(BUILDING_PLAN) | WR_ROLE(BUILDING_TYPE), "a building plan or a building type")
#define WR_TARGET_ROOT_OR_BUILDING_TYPE(X) \
    X(WR_ROLE(ROOT) | WR_ROLE(BUILDING_TYPE), "the root or a building type")
#define WR_TARGET_STOREY(X) X(WR_ROLE(STOREY), "a floor of a building")
#define WR_TARGET_BUILDING_ROOM(X) X(WR_ROLE(BUILDING_ROOM), "a room of a building")
#define WR_TARGET_STOREY_OR_ROOM(X) \
    X(WR_ROLE(STOREY) | WR_ROLE(BUILDING_ROOM), "a floor or a room of a building")
#define WR_TARGET_TREEMAP(X) X(WR_ROLE(TREEMAP), "a treemap")
#define WR_TARGET_TREEMAP_OR_TOWN(X) X(WR_ROLE(TREEMAP) | WR_ROLE(TOWN), "a treemap or a town")
#define WR_TARGET_SCENE_ROOT(X) X(WR_ROLE(SCENE_ROOT), "the root of a scene")
#define WR_TARGET_SLOTTED(X) \
    X(WR_ROLE(SLOTTED) | WR_ROLE(ROW) | WR_ROLE(FENCE) | WR_ROLE(UNION), \
      "an element of a scene, or a row, fence or union and its bodies")
#define WR_TARGET_ALIGNED(X) \
    X(WR_ROLE(ROW) | WR_ROLE(FACADE) | WR_ROLE(TEXTURE_SERIES), \
      "a series, a filler or a facade")
#define WR_TARGET_UNION(X) X(WR_ROLE(UNION), "a void or a union")
#define WR_TARGET_FENCE(X) X(WR_ROLE(FENCE), "square-fence")
#define WR_TARGET_SOLID(X) X(WR_ROLE(SOLID), "a solid")
#define WR_TARGET_TRIANGLE(X) X(WR_ROLE(TRIANGLE), "triangle")
#define WR_TARGET_ROUND(X) X(WR_ROLE(ROUND), "cylinder or cone")
#define WR_TARGET_ROUND_OR_DOME(X) X(WR_ROLE(ROUND) | WR_ROLE(DOME), "cylinder, cone or dome")
#define WR_TARGET_DOME(X) X(WR_ROLE(DOME), "dome")
#define WR_TARGET_SURFACE(X) X(WR_ROLE(TEXTURE) | WR_ROLE(SOLID), "a texture or a solid")
#define WR_TARGET_COMPOSITE(X) \
    X(WR_ROLE(FACADE) | WR_ROLE(TEXTURE_SERIES) | WR_ROLE(TILE), \
      "a facade, a series of textures or a tile")
#define WR_TARGET_FACADE(X) X(WR_ROLE(FACADE), "h-tex or v-tex")
#define WR_TARGET_TILE(X) X(WR_ROLE(TILE), "tile")
// clang-format on

#endif
