/* Selects tiles by their type. A global tile id (GID) is how a map refers to a tile. */
#ifndef WR_KINDS_LEVEL_OUTPUT_TILED_TILE_CHOICE_H
#define WR_KINDS_LEVEL_OUTPUT_TILED_TILE_CHOICE_H

#include "base/seed.h"
#include "kinds/level/level.h"
#include "kinds/level/output/tiled/custom_tileset.h"

/* A GID is a tile id plus this. A GID of 0 means no tile. */
constexpr uint32_t WR_FIRST_GID = 1;

typedef struct wr_tile_variant {
    uint32_t gid;
    double cumulative_weight; /* Of this variant and those before it. */
} wr_tile_variant;

/* Interchangeable tiles. */
typedef WR_ARRAY(wr_tile_variant) wr_tile_choice;

/* Appends `gid` to `choice`, with the relative probability `weight`. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_add_tile_variant(wr_tile_choice *choice, wr_arena *arena, uint32_t gid,
                                       double weight);

/* Returns a GID of `choice`, or 0 if it is empty. The result depends only on `position`, so the
 * player view matches the full map. */
static inline uint32_t wr_choose_gid(const wr_tile_choice *choice, wr_cell position) {
    if (choice->count <= 1) {
        return choice->count == 1 ? choice->items->gid : 0;
    }
    const wr_tile_variant *variants = choice->items;
    wr_seed seed = wr_derive_seed(((uint64_t)position.y + 1) << 32, (uint64_t)position.x);
    double sample = wr_random_unit(seed) * variants[choice->count - 1].cumulative_weight;
    size_t index = 0; /* It is counted, since a search would end at an unpredictable branch. */
    for (size_t i = 0; i + 1 < choice->count; i++) {
        index += variants[i].cumulative_weight <= sample;
    }
    return variants[index].gid;
}

/* The tiles of the user's tileset that have one type and suit one orientation. */
typedef struct wr_typed_tiles {
    const char *type;
    wr_tile_orientation orientation;
    wr_tile_choice choice;
} wr_typed_tiles;

/* Looks up tiles in the user's tileset, and records the types that it lacks. */
typedef struct wr_tile_selector {
    const warren_tileset *tileset; /* NULL for Warren's own. */
    wr_arena *arena;
    WR_ARRAY(wr_typed_tiles) cache;
    WR_ARRAY(wr_typed_tiles) missing; /* Their choices are empty. */
    bool lacks_prop;
} wr_tile_selector;

/* What a tile is needed for. */
typedef struct wr_tile_request {
    const char *type;
    const char *fallback_type; /* Used if no tile has `type`. It may be NULL. */
    wr_tile_orientation orientation;
} wr_tile_request;

/* Returns whether the name `actual` in a tileset means `expected`. Case is ignored, and a space or
 * an underscore equals a hyphen. */
bool wr_is_same_tile_name(const char *actual, const char *expected);

/* Stores in `*choice` the tiles of the user's tileset for `request`. If there are none, it is empty
 * and the type is recorded as missing. Returns false if allocation fails. */
[[nodiscard]] bool wr_select_tiles(wr_tile_selector *selector, wr_tile_request request,
                                   wr_tile_choice *choice);

/* Fails with an error that names each missing type, if there is one. */
[[nodiscard]] bool wr_check_missing_tiles(const wr_tile_selector *selector, warren_error *error);

#endif
