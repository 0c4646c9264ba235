#include "recipe/placement.h"

#include <string.h>

#include "base/arena.h"
#include "base/math.h"

/* The roles that a placement gives: to every element, to a splitter, and to a plain element, whose
 * display has no meaning of its own there. */
static const struct placement_roles {
    wr_roles common, splitter, plain;
} placement_roles[] = {
    [WR_IN_AREA] = {WR_ROLE(SIZED), WR_ROLE(AREA_SPLITTER) | WR_ROLE(PARTITION),
                    WR_ROLE(AREA) | WR_ROLE(PARTITION)},
    [WR_IN_AREA_SLOT] = {WR_ROLE(SIZED) | WR_ROLE(SLOTTED),
                         WR_ROLE(AREA_SPLITTER) | WR_ROLE(PARTITION),
                         WR_ROLE(AREA) | WR_ROLE(PARTITION)},
    [WR_IN_LEVEL] = {WR_ROLE(SIZED), WR_ROLE(AREA_SPLITTER), WR_ROLE(AREA)},
    [WR_IN_LEVEL_SLOT] = {WR_ROLE(SIZED) | WR_ROLE(SLOTTED), WR_ROLE(AREA_SPLITTER), WR_ROLE(AREA)},
    [WR_IN_CROSSING] = {.common = WR_ROLE(SIZED) | WR_ROLE(ROOM)},
    [WR_IN_GRAPH] = {WR_ROLE(SIZED) | WR_ROLE(GRAPH_ROOM), WR_ALL_ROLES, WR_ALL_ROLES},
    [WR_IN_PURPOSE] = {.common = WR_ROLE(PURPOSE)},
    [WR_IN_PROPS] = {.common = WR_ROLE(SIZED) | WR_ROLE(PROP)},
    [WR_IN_TERRAIN] = {.common = WR_ROLE(SIZED) | WR_ROLE(TERRAIN)},
    [WR_IN_MAZE] = {.splitter = WR_ROLE(MAZE_SPLITTER), .plain = WR_ALL_ROLES},
    [WR_IN_WORLD] = {.splitter = WR_ALL_ROLES, .plain = WR_ALL_ROLES},
    [WR_IN_TOWN] = {0, WR_ROLE(STREET_SPLITTER), WR_ROLE(TOWN_AREA) | WR_ROLE(GROUND)},
    [WR_IN_LANDMARKS] = {WR_ROLE(LANDMARK), WR_ROLE(STREET_SPLITTER),
                         WR_ROLE(TOWN_AREA) | WR_ROLE(GROUND)},
    [WR_IN_VILLAGE] = {.common = WR_ROLE(VILLAGE)},
    [WR_IN_POINTS_OF_INTEREST] = {.common = WR_ROLE(POINT_OF_INTEREST)},
    [WR_IN_BLOCK] = {.splitter = WR_ROLE(LOT_SPLITTER), .plain = WR_ALL_ROLES},
    [WR_IN_BUILDING_TYPES] = {.common = WR_ROLE(SIZED) | WR_ROLE(BUILDING_TYPE)},
    [WR_IN_STOREYS] = {.common = WR_ROLE(STOREY)},
    [WR_IN_STOREY] = {.common = WR_ROLE(BUILDING_ROOM)},
    [WR_IN_SCENE] = {WR_ROLE(SIZED) | WR_ROLE(TALL) | WR_ROLE(SLOTTED), WR_ROLE(SCENE_SPLITTER),
                     WR_ROLE(UNION)},
    [WR_IN_SURFACE] = {.common = WR_ROLE(SIZED) | WR_ROLE(TALL) | WR_ROLE(TEXTURE)},
};
static_assert(WR_COUNT_OF(placement_roles) == WR_PLACEMENT_COUNT);

/* Sets of placements, as bit masks. */
static constexpr unsigned AREAS = 1 << WR_IN_AREA | 1 << WR_IN_AREA_SLOT;
static constexpr unsigned LEVELS = 1 << WR_IN_LEVEL | 1 << WR_IN_LEVEL_SLOT;
static constexpr unsigned TOWNS = 1 << WR_IN_TOWN | 1 << WR_IN_LANDMARKS;
static constexpr unsigned BLOCKS = 1 << WR_IN_BLOCK;
static constexpr unsigned SCENES = 1 << WR_IN_SCENE;
static constexpr unsigned SURFACES = 1 << WR_IN_SURFACE;
static constexpr unsigned CONTAINERS = AREAS | LEVELS | SCENES;
static constexpr unsigned DIVISIBLE = CONTAINERS | TOWNS | BLOCKS | 1 << WR_IN_MAZE;

/* The roles of each display in the placements where it has a meaning of its own. A splitter needs a
 * row only if it has properties of its own. */
static const struct display_roles {
    const char *name;
    wr_roles roles;
    unsigned placements;
    bool is_passive; /* In any other placement it is a plain element, and not an error. */
} display_roles[] = {
    {"area", .is_passive = true},
    {"none", WR_ROLE(HIDDEN), DIVISIBLE | SURFACES | 1 << WR_IN_PROPS | 1 << WR_IN_TERRAIN},

    {"slice", WR_ROLE(SLICE), DIVISIBLE},
    {"bent", WR_ROLE(BENT), DIVISIBLE},
    {"growth", WR_ROLE(GROWTH), DIVISIBLE},
    {"whirl", WR_ROLE(WHIRL), DIVISIBLE},
    {"grid", WR_ROLE(GRID), DIVISIBLE},
    {"offgrid", WR_ROLE(OFFGRID), DIVISIBLE},
    {"voronoi", WR_ROLE(VORONOI), DIVISIBLE},

    {"level", WR_ROLE(LEVEL) | WR_ROLE(MAIN_LEVEL), AREAS},
    {"level", WR_ROLE(LEVEL), 1 << WR_IN_WORLD},
    {"room", WR_ROLE(ROOM), LEVELS | 1 << WR_IN_GRAPH},
    {"stamp", WR_ROLE(ROOM) | WR_ROLE(STAMP), LEVELS | 1 << WR_IN_GRAPH},
    {"ring", WR_ROLE(RING), LEVELS},
    {"maze", WR_ROLE(MAZE) | WR_ROLE(MAIN_MAZE), AREAS},
    {"maze", WR_ROLE(MAZE), LEVELS},
    {"world", WR_ROLE(WORLD), AREAS},
    {"treemap", WR_ROLE(TREEMAP), AREAS},
    {"building-plan", WR_ROLE(BUILDING_PLAN), AREAS},

    {"town", WR_ROLE(TOWN), AREAS},
    {"ward", WR_ROLE(TOWN_AREA) | WR_ROLE(GROUND) | WR_ROLE(WARD), TOWNS},
    {"block", WR_ROLE(TOWN_AREA) | WR_ROLE(GROUND) | WR_ROLE(BLOCK), TOWNS},
    {"terrace", WR_ROLE(TERRACE) | WR_ROLE(GROUND), TOWNS},
    {"terrace", WR_ROLE(TERRACE), BLOCKS},
    {"building", WR_ROLE(BUILDING) | WR_ROLE(GROUND), TOWNS},
    {"building", WR_ROLE(BUILDING), BLOCKS},

    {"x-series", WR_ROLE(ROW), CONTAINERS},
    {"y-series", WR_ROLE(ROW), CONTAINERS},
    {"z-series", WR_ROLE(ROW), CONTAINERS},
    {"x-filler", WR_ROLE(ROW) | WR_ROLE(FILLER), CONTAINERS},
    {"y-filler", WR_ROLE(ROW) | WR_ROLE(FILLER), CONTAINERS},
    {"z-filler", WR_ROLE(ROW) | WR_ROLE(FILLER), CONTAINERS},
    {"square-fence", WR_ROLE(FENCE), CONTAINERS},
    {"union", WR_ROLE(UNION), CONTAINERS},
    {"void", WR_ROLE(UNION), CONTAINERS},
    {"cube", WR_ROLE(SOLID), SCENES, .is_passive = true},
    {"triangle", WR_ROLE(SOLID) | WR_ROLE(TRIANGLE), SCENES, .is_passive = true},
    {"pyramid", WR_ROLE(SOLID), SCENES, .is_passive = true},
    {"cylinder", WR_ROLE(SOLID) | WR_ROLE(ROUND), SCENES, .is_passive = true},
    {"cone", WR_ROLE(SOLID) | WR_ROLE(ROUND), SCENES, .is_passive = true},
    {"dome", WR_ROLE(SOLID) | WR_ROLE(DOME), SCENES, .is_passive = true},
    {"v-tex", WR_ROLE(FACADE), SURFACES, .is_passive = true},
    {"h-tex", WR_ROLE(FACADE), SURFACES, .is_passive = true},
    {"v-series-tex", WR_ROLE(TEXTURE_SERIES), SURFACES, .is_passive = true},
    {"h-series-tex", WR_ROLE(TEXTURE_SERIES), SURFACES, .is_passive = true},
    {"tile", WR_ROLE(TILE), SURFACES, .is_passive = true},
};

/* The containers of a scene, which also work without solids. */
static constexpr wr_roles SLOT_CONTAINER_ROLES = WR_ROLE(ROW) | WR_ROLE(FENCE) | WR_ROLE(UNION);

wr_roles wr_get_roles(wr_placement placement, const warren_display *display, bool is_declared) {
    const struct placement_roles *given = &placement_roles[placement];
    wr_roles roles = 0;
    bool is_passive = !is_declared || (!given->splitter && !given->plain);
    for (size_t i = 0; display && i < WR_COUNT_OF(display_roles); i++) {
        const struct display_roles *row = &display_roles[i];
        if (row->name[0] == display->name[0] && strcmp(row->name, display->name) == 0) {
            roles |= row->placements >> placement & 1 ? row->roles : 0;
            is_passive |= row->is_passive;
        }
    }
    if (display && display->is_splitter) {
        return given->common | given->splitter | roles;
    }
    if (roles == 0) {
        return !display || is_passive ? given->common | given->plain : WR_ALL_ROLES;
    }
    if (roles & SLOT_CONTAINER_ROLES) {
        roles |= given->plain & WR_ROLE(PARTITION);
    }
    return roles & WR_ROLE(HIDDEN) ? roles : given->common | roles;
}

wr_placement wr_get_child_placement(wr_placement placement, wr_roles roles, wr_property property) {
    if (property == WR_P_PURPOSE) {
        return WR_IN_PURPOSE;
    }
    if (property == WR_P_PROPS || property == WR_P_PASSAGE_PROPS || property == WR_P_TERRAIN) {
        return property == WR_P_TERRAIN ? WR_IN_TERRAIN : WR_IN_PROPS;
    }
    if (property == WR_P_FIREPLACE) {
        return WR_IN_PROPS;
    }
    if (property == WR_P_CROSSING) {
        return WR_IN_CROSSING;
    }
    if (property == WR_P_CELLS) {
        return WR_IN_AREA;
    }
    if (property == WR_P_GRAPH || property == WR_P_KEY_IN) {
        return WR_IN_GRAPH;
    }
    if (property == WR_P_VILLAGE || property == WR_P_POINTS_OF_INTEREST) {
        return property == WR_P_VILLAGE ? WR_IN_VILLAGE : WR_IN_POINTS_OF_INTEREST;
    }
    if (property == WR_P_LANDMARKS || property == WR_P_SQUARES || property == WR_P_HARBOR ||
        (property == WR_P_CENTER && roles & (WR_ROLE(TOWN) | WR_ROLE(VILLAGE)))) {
        return WR_IN_LANDMARKS;
    }
    static const struct {
        wr_roles parent_roles;
        wr_placement placement;
    } transitions[] = {
        {WR_ROLE(SOLID) | WR_ROLE(TEXTURE), WR_IN_SURFACE},
        {WR_ROLE(LEVEL), WR_IN_LEVEL},
        {WR_ROLE(BUILDING_PLAN), WR_IN_BUILDING_TYPES},
        {WR_ROLE(BUILDING_TYPE), WR_IN_STOREYS},
        {WR_ROLE(STOREY) | WR_ROLE(BUILDING_ROOM), WR_IN_STOREY},
        {WR_ROLE(MAZE), WR_IN_MAZE},
        {WR_ROLE(WORLD), WR_IN_WORLD},
        {WR_ROLE(BLOCK) | WR_ROLE(TERRACE), WR_IN_BLOCK},
        {WR_ROLE(TOWN) | WR_ROLE(VILLAGE) | WR_ROLE(LANDMARK), WR_IN_TOWN},
    };
    for (size_t i = 0; i < WR_COUNT_OF(transitions); i++) {
        if (roles & transitions[i].parent_roles) {
            return transitions[i].placement;
        }
    }
    bool is_slot = (roles & SLOT_CONTAINER_ROLES) != 0;
    if (AREAS >> placement & 1) {
        return is_slot ? WR_IN_AREA_SLOT : WR_IN_AREA;
    }
    if (LEVELS >> placement & 1) {
        return is_slot ? WR_IN_LEVEL_SLOT : WR_IN_LEVEL;
    }
    return placement;
}
