/* Roles: what an element is to the generators. An element's display and its container together
 * give it a set of roles (see recipe/placement.h), and each row of the property table names the
 * roles that read it. */
#ifndef WR_RECIPE_ROLE_H
#define WR_RECIPE_ROLE_H

#include <stdint.h>

/* A set of roles, as a bit mask. */
typedef uint64_t wr_roles;

/* The set that has only the role WR_ROLE_`name`. */
#define WR_ROLE(name) ((wr_roles)1 << WR_ROLE_##name)

/* The index of each role's bit. */
typedef enum wr_role {
    /* From the element's position in the tree. */
    WR_ROLE_ROOT,
    WR_ROLE_OUTLINE,    /* It gives the map its outline: the root, or the body of a `world` rule. */
    WR_ROLE_LEVEL_ROOT, /* The root of a recipe that has a level, a maze or a world. */
    WR_ROLE_SCENE_ROOT, /* The root of a recipe that has a solid. */
    WR_ROLE_SIZED,      /* Its container respects its width and depth. */
    WR_ROLE_TALL,       /* It has a height. */
    WR_ROLE_SLOTTED,    /* It is in a scene, or is the body of one of a scene's containers. */
    WR_ROLE_PARTITION,  /* It is a region of a partition. */
    WR_ROLE_GRAPH_ROOM,
    WR_ROLE_PURPOSE,
    WR_ROLE_PROP,
    WR_ROLE_TERRAIN,
    WR_ROLE_LANDMARK, /* An item of a town's `landmarks`, `squares`, `harbor` or `center`. */
    WR_ROLE_VILLAGE,
    WR_ROLE_POINT_OF_INTEREST,

    WR_ROLE_HIDDEN, /* It has `display: none`. */
    WR_ROLE_AREA,   /* It only contains its bodies, outside a scene or a town. */

    /* A splitter has one of these five, for its container, and also the role of its algorithm. */
    WR_ROLE_AREA_SPLITTER,
    WR_ROLE_SCENE_SPLITTER,
    WR_ROLE_STREET_SPLITTER,
    WR_ROLE_LOT_SPLITTER,
    WR_ROLE_MAZE_SPLITTER,
    WR_ROLE_SLICE,
    WR_ROLE_BENT,
    WR_ROLE_GROWTH,
    WR_ROLE_WHIRL,
    WR_ROLE_GRID,
    WR_ROLE_OFFGRID,
    WR_ROLE_VORONOI,

    WR_ROLE_LEVEL,
    WR_ROLE_MAIN_LEVEL, /* A level that is not one of a world's. */
    WR_ROLE_BARE_LEVEL, /* A level without a body. */
    WR_ROLE_ROOM,
    WR_ROLE_STAMP,
    WR_ROLE_RING,
    WR_ROLE_MAZE,
    WR_ROLE_MAIN_MAZE, /* A maze that is not inside a level. */
    WR_ROLE_WORLD,
    WR_ROLE_TREEMAP,

    WR_ROLE_TOWN,
    WR_ROLE_TOWN_AREA, /* A ward, a block or a plain area. */
    WR_ROLE_WARD,
    WR_ROLE_BLOCK,
    WR_ROLE_GROUND, /* It can be the ground between streets. */
    WR_ROLE_TERRACE,
    WR_ROLE_BUILDING,

    WR_ROLE_BUILDING_PLAN,
    WR_ROLE_BUILDING_TYPE,
    WR_ROLE_STOREY,
    WR_ROLE_BUILDING_ROOM,

    WR_ROLE_ROW,
    WR_ROLE_FILLER,
    WR_ROLE_FENCE,
    WR_ROLE_UNION, /* A union, a void, or any other element that overlays its bodies in a scene. */
    WR_ROLE_SOLID,
    WR_ROLE_TRIANGLE,
    WR_ROLE_ROUND, /* A cylinder or a cone. */
    WR_ROLE_DOME,
    WR_ROLE_TEXTURE,
    WR_ROLE_FACADE,
    WR_ROLE_TEXTURE_SERIES,
    WR_ROLE_TILE,

    WR_ROLE_COUNT
} wr_role;
static_assert(WR_ROLE_COUNT <= 64, "a set of roles is one word");

constexpr wr_roles WR_ALL_ROLES = UINT64_MAX;
/* The splitters that put a body in each leaf, and all splitters. */
constexpr wr_roles WR_DIVIDER_ROLES = WR_ROLE(AREA_SPLITTER) | WR_ROLE(SCENE_SPLITTER) |
                                      WR_ROLE(STREET_SPLITTER) | WR_ROLE(LOT_SPLITTER);
constexpr wr_roles WR_SPLITTER_ROLES = WR_DIVIDER_ROLES | WR_ROLE(MAZE_SPLITTER);

#endif
