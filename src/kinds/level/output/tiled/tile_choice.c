#include "kinds/level/output/tiled/tile_choice.h"

#include <stdio.h>

#include "base/text.h"

bool wr_add_tile_variant(wr_tile_choice *choice, wr_arena *arena, uint32_t gid, double weight) {
    double previous = choice->count > 0 ? choice->items[choice->count - 1].cumulative_weight : 0;
    return WR_PUSH(arena, choice, (wr_tile_variant){gid, previous + weight});
}

static char normalize_name_character(char c) {
    return (char)(c == ' ' || c == '_' ? '-' : wr_to_lower(c));
}

bool wr_is_same_tile_name(const char *actual, const char *expected) {
    while (*actual && normalize_name_character(*actual) == normalize_name_character(*expected)) {
        actual++;
        expected++;
    }
    return !*actual && !*expected;
}

/* Appends to `tiles->choice` the tiles of `tileset` with its type and exactly `orientation`.
 * Returns false if allocation fails. */
[[nodiscard]] static bool add_matching_tiles(const warren_tileset *tileset, wr_arena *arena,
                                             wr_tile_orientation orientation,
                                             wr_typed_tiles *tiles) {
    bool ok = true;
    for (size_t i = 0; ok && i < tileset->tiles.count; i++) {
        const wr_tile_definition *tile = &tileset->tiles.items[i];
        if ((tile->orientation == orientation || tiles->orientation == WR_TILE_ANY_ORIENTATION) &&
            wr_is_same_tile_name(tile->type, tiles->type)) {
            ok = wr_add_tile_variant(&tiles->choice, arena, WR_FIRST_GID + tile->id,
                                     tile->probability);
        }
    }
    return ok;
}

/* Returns the entry for `type` and `orientation` among `count` `entries`, or NULL. */
static const wr_typed_tiles *find_entry(const wr_typed_tiles *entries, size_t count,
                                        const char *type, wr_tile_orientation orientation) {
    for (size_t i = 0; i < count; i++) {
        if (entries[i].orientation == orientation && strcmp(entries[i].type, type) == 0) {
            return &entries[i];
        }
    }
    return NULL;
}

/* Stores in `*choice` the tiles of `type` that have `orientation`, or else those that have none.
 * Returns false if allocation fails. */
[[nodiscard]] static bool find_tiles(wr_tile_selector *selector, const char *type,
                                     wr_tile_orientation orientation, wr_tile_choice *choice) {
    const wr_typed_tiles *cached =
        find_entry(selector->cache.items, selector->cache.count, type, orientation);
    wr_typed_tiles tiles = cached ? *cached : (wr_typed_tiles){type, orientation};
    bool ok = cached ||
              (add_matching_tiles(selector->tileset, selector->arena, orientation, &tiles) &&
               (tiles.choice.count > 0 || add_matching_tiles(selector->tileset, selector->arena,
                                                             WR_TILE_ANY_ORIENTATION, &tiles)) &&
               WR_PUSH(selector->arena, &selector->cache, tiles));
    *choice = tiles.choice;
    return ok;
}

/* Records the type of `request` as missing, with its orientation if only that is lacking. Returns
 * false if allocation fails. */
[[nodiscard]] static bool record_missing(wr_tile_selector *selector, wr_tile_request request) {
    wr_tile_choice any;
    if (!find_tiles(selector, request.type, WR_TILE_ANY_ORIENTATION, &any)) {
        return false;
    }
    wr_typed_tiles entry = {request.type,
                            any.count > 0 ? request.orientation : WR_TILE_ANY_ORIENTATION};
    selector->lacks_prop |= request.fallback_type && strcmp(request.fallback_type, "prop") == 0;
    return find_entry(selector->missing.items, selector->missing.count, entry.type,
                      entry.orientation) ||
           WR_PUSH(selector->arena, &selector->missing, entry);
}

bool wr_select_tiles(wr_tile_selector *selector, wr_tile_request request, wr_tile_choice *choice) {
    return find_tiles(selector, request.type, request.orientation, choice) &&
           (choice->count > 0 || !request.fallback_type ||
            find_tiles(selector, request.fallback_type, request.orientation, choice)) &&
           (choice->count > 0 || record_missing(selector, request));
}

bool wr_check_missing_tiles(const wr_tile_selector *selector, warren_error *error) {
    constexpr size_t MAX_LIST_LENGTH = 240;
    char list[MAX_LIST_LENGTH + 80] = "";
    for (size_t i = 0; i < selector->missing.count; i++) {
        const wr_typed_tiles *entry = &selector->missing.items[i];
        size_t length = strlen(list);
        if (length > MAX_LIST_LENGTH) {
            snprintf(list + length, sizeof list - length, " and %zu more",
                     selector->missing.count - i);
            break;
        }
        snprintf(list + length, sizeof list - length, "%s'%.24s'%s%s", i > 0 ? ", " : "",
                 entry->type, entry->orientation ? " with orientation " : "",
                 wr_tile_orientation_names[entry->orientation]);
    }
    return selector->missing.count == 0 ||
           wr_fail_in_file(error, selector->tileset->path, 0,
                           "the tileset has no tile for %s; in Tiled, give each name to a tile as "
                           "its class (or type), or to a Wang colour%s",
                           list,
                           selector->lacks_prop ? ". A tile of the class 'prop' serves for any prop"
                                                : "");
}
