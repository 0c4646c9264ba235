#include "kinds/level/output/tiled/autotile.h"

#include <stdio.h>

#include "base/error.h"
#include "kinds/level/output/tile_rows.h"
#include "kinds/level/output/tiled/tileset.h"

constexpr unsigned MASK_COUNT = 256;

/* The flags of a GID. Tiled applies the diagonal flip first. */
constexpr uint32_t FLIP_HORIZONTAL = 1U << 31;
constexpr uint32_t FLIP_VERTICAL = 1U << 30;
constexpr uint32_t FLIP_DIAGONAL = 1U << 29;
constexpr unsigned FLIP_COMBINATION_COUNT = 8;

/* A colour of a Wang set. */
typedef struct wang_color {
    const wr_wang_set *set; /* NULL if there is no such colour. */
    unsigned number;        /* From 1. */
} wang_color;

/* Returns whether `name` is `material`, in the singular or the plural. */
static bool is_material_name(const char *name, const char *material) {
    char plural[64];
    snprintf(plural, sizeof plural, "%ss", material);
    return wr_is_same_tile_name(name, material) || wr_is_same_tile_name(name, plural);
}

/* Returns the first colour of `tileset` that is called `material`, or is the only one of a set
 * with that name. */
static wang_color find_wang_color(const warren_tileset *tileset, const char *material) {
    for (size_t i = 0; tileset && i < tileset->wang_sets.count; i++) {
        const wr_wang_set *set = &tileset->wang_sets.items[i];
        for (unsigned color = 0; color < set->color_names.count; color++) {
            if (is_material_name(set->color_names.items[color], material) ||
                (set->color_names.count == 1 && is_material_name(set->name, material))) {
                return (wang_color){set, color + 1};
            }
        }
    }
    return (wang_color){};
}

bool wr_has_wang_color(const warren_tileset *tileset, const char *material) {
    return find_wang_color(tileset, material).set != NULL;
}

/* Returns the definition of the tile `id`, or the default one. */
static wr_tile_definition get_tile_definition(const warren_tileset *tileset, uint32_t id) {
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        if (tileset->tiles.items[i].id == id) {
            return tileset->tiles.items[i];
        }
    }
    return (wr_tile_definition){id, "", 1};
}

/* Returns the mask of the positions of `tile` that have the colour `number`. */
static unsigned get_color_mask(const wr_wang_tile *tile, unsigned number) {
    unsigned mask = 0;
    for (size_t i = 0; i < WR_WANG_ID_LENGTH; i++) {
        mask |= (unsigned)(tile->colors[i] == number) << i;
    }
    return mask;
}

/* Returns whether `tile` shows `color` against a background: no colour, the floor, or the other
 * colour of a set of two. */
static bool is_against_background(const wr_wang_tile *tile, wang_color color) {
    for (size_t i = 0; color.set->color_names.count > 2 && i < WR_WANG_ID_LENGTH; i++) {
        unsigned number = tile->colors[i];
        if (number != 0 && number != color.number &&
            !is_material_name(color.set->color_names.items[number - 1], "floor")) {
            return false;
        }
    }
    return true;
}

/* Returns WR_SIDE_NEIGHBORS, WR_CORNER_NEIGHBORS or both: the positions that `set` colours. */
static uint8_t get_significant_bits(const wr_wang_set *set) {
    unsigned colored = 0;
    for (size_t i = 0; i < set->tiles.count; i++) {
        colored |= ~get_color_mask(&set->tiles.items[i], 0);
    }
    return (uint8_t)((colored & WR_SIDE_NEIGHBORS ? WR_SIDE_NEIGHBORS : 0) |
                     (colored & WR_CORNER_NEIGHBORS ? WR_CORNER_NEIGHBORS : 0));
}

/* Returns the mask of the Wang tile that suits the neighbour mask `mask`. */
static unsigned reduce_mask(const wr_autotile_rules *rules, unsigned mask) {
    return (rules->is_dual_grid ? mask : wr_drop_isolated_corners(mask)) & rules->significant_bits;
}

/* Returns `mask` with each bit i moved to bit `axis` - i, modulo 8. */
static unsigned mirror_mask(unsigned mask, unsigned axis) {
    unsigned mirrored = 0;
    for (unsigned i = 0; i < WR_WANG_ID_LENGTH; i++) {
        mirrored |= (mask >> i & 1) << ((axis - i) % WR_WANG_ID_LENGTH);
    }
    return mirrored;
}

/* Returns the mask of a tile with `mask` after the GID flags `flips`. */
static unsigned flip_mask(unsigned mask, uint32_t flips) {
    mask = flips & FLIP_DIAGONAL ? mirror_mask(mask, 6) : mask;
    mask = flips & FLIP_HORIZONTAL ? mirror_mask(mask, 0) : mask;
    return flips & FLIP_VERTICAL ? mirror_mask(mask, 4) : mask;
}

/* Returns whether the transformations that `tileset` allows can produce the GID flags `flips`. */
static bool are_flips_allowed(const warren_tileset *tileset, uint32_t flips) {
    if (tileset->allows_rotation) {
        bool is_rotation = wr_count_bits(flips) % 2 == 0;
        return is_rotation || tileset->allows_horizontal_flip || tileset->allows_vertical_flip;
    }
    return !(flips & ~((tileset->allows_horizontal_flip ? FLIP_HORIZONTAL : 0) |
                       (tileset->allows_vertical_flip ? FLIP_VERTICAL : 0)));
}

/* Adds the tiles of `color`, with the GID flags `flips`, for the masks that have no tile yet.
 * Returns false if allocation fails. */
[[nodiscard]] static bool add_wang_tiles(const wr_tile_selector *selector, wang_color color,
                                         uint32_t flips, wr_autotile_rules *rules) {
    bool is_filled[MASK_COUNT];
    for (unsigned mask = 0; mask < MASK_COUNT; mask++) {
        is_filled[mask] = rules->by_mask[mask].count > 0;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < color.set->tiles.count; i++) {
        const wr_wang_tile *tile = &color.set->tiles.items[i];
        wr_tile_definition definition = get_tile_definition(selector->tileset, tile->id);
        unsigned mask = flip_mask(get_color_mask(tile, color.number), flips);
        /* A tile of only other colours is background, unless its type says otherwise. */
        bool shows_material = mask != 0 || get_color_mask(tile, 0) == UINT8_MAX ||
                              wr_is_same_tile_name(definition.type, rules->material);
        if (!is_filled[mask] && shows_material && is_against_background(tile, color)) {
            ok = wr_add_tile_variant(&rules->by_mask[mask], selector->arena,
                                     (WR_FIRST_GID + tile->id) | flips, definition.probability);
        }
    }
    return ok;
}

static bool is_in_wang_set(const wr_wang_set *set, uint32_t id) {
    for (size_t i = 0; i < set->tiles.count; i++) {
        if (set->tiles.items[i].id == id) {
            return true;
        }
    }
    return false;
}

/* Tiled omits a tile without colours from its Wang set, so the tile for a position that has no
 * neighbour of its material is found by its type. Returns false if allocation fails. */
[[nodiscard]] static bool add_isolated_tiles(const wr_tile_selector *selector,
                                             wr_autotile_rules *rules) {
    bool ok = true;
    for (size_t i = 0; ok && i < selector->tileset->tiles.count; i++) {
        const wr_tile_definition *tile = &selector->tileset->tiles.items[i];
        if (wr_is_same_tile_name(tile->type, rules->material) &&
            !is_in_wang_set(rules->wang_set, tile->id)) {
            ok = wr_add_tile_variant(&rules->by_mask[0], selector->arena, WR_FIRST_GID + tile->id,
                                     tile->probability);
        }
    }
    return ok;
}

/* Returns the rules for `material` from the tiles of `color`, or NULL if allocation fails. */
[[nodiscard]] static wr_autotile_rules *create_wang_rules(const wr_tile_selector *selector,
                                                          const char *material, wang_color color) {
    wr_autotile_rules *rules = WR_NEW_ZEROED(selector->arena, wr_autotile_rules, 1);
    if (!rules) {
        return NULL;
    }
    rules->material = material;
    rules->wang_set = color.set;
    rules->significant_bits = get_significant_bits(color.set);
    rules->is_dual_grid = rules->significant_bits == WR_CORNER_NEIGHBORS;
    bool ok = true;
    for (uint32_t i = 0; ok && i < FLIP_COMBINATION_COUNT; i++) {
        ok = !are_flips_allowed(selector->tileset, i * FLIP_DIAGONAL) ||
             add_wang_tiles(selector, color, i * FLIP_DIAGONAL, rules);
    }
    ok = ok && (rules->by_mask[0].count > 0 || add_isolated_tiles(selector, rules));
    for (unsigned mask = 0; mask < MASK_COUNT; mask++) {
        rules->by_mask[mask] = rules->by_mask[reduce_mask(rules, mask)];
    }
    return ok ? rules : NULL;
}

/* Returns rules that give `choice` whatever the neighbours, or NULL if allocation fails. */
[[nodiscard]] static wr_autotile_rules *create_uniform_rules(wr_arena *arena, const char *material,
                                                             wr_tile_choice choice) {
    wr_autotile_rules *rules = WR_NEW_ZEROED(arena, wr_autotile_rules, 1);
    for (unsigned mask = 0; rules && mask < MASK_COUNT; mask++) {
        rules->material = material;
        rules->by_mask[mask] = choice;
    }
    return rules;
}

/* Returns the rules for `material` from the tiles of that type, or NULL if allocation fails. */
[[nodiscard]] static wr_autotile_rules *create_typed_rules(wr_tile_selector *selector,
                                                           const char *material) {
    wr_tile_choice choice;
    return wr_select_tiles(selector, (wr_tile_request){material}, &choice)
               ? create_uniform_rules(selector->arena, material, choice)
               : NULL;
}

const wr_autotile_rules *wr_create_custom_rules(wr_tile_selector *selector, const char *material) {
    wang_color color = find_wang_color(selector->tileset, material);
    return color.set ? create_wang_rules(selector, material, color)
                     : create_typed_rules(selector, material);
}

/* Returns whether `color` is a blob: it is on no corner without both adjacent edges. */
static bool is_blob(wang_color color) {
    bool has_isolated_corner = false;
    for (size_t i = 0; i < color.set->tiles.count; i++) {
        unsigned mask = get_color_mask(&color.set->tiles.items[i], color.number);
        has_isolated_corner |= wr_drop_isolated_corners(mask) != mask;
    }
    return !has_isolated_corner;
}

/* Returns whether `material`, "wall" or "floor", is the background of its Wang set, so that the
 * layer of another colour has the transitions. That is the floor, unless only the floor is a blob.
 */
static bool is_background(const warren_tileset *tileset, const char *material) {
    wang_color wall = find_wang_color(tileset, "wall");
    wang_color floor = find_wang_color(tileset, "floor");
    bool is_inverted = wall.set && wall.set == floor.set && is_blob(floor) && !is_blob(wall);
    return strcmp(material, "wall") == 0
               ? is_inverted
               : !is_inverted && floor.set && floor.set->color_names.count > 1;
}

/* As wr_create_custom_rules, but a background has only the tiles that are all `material`. */
[[nodiscard]] static const wr_autotile_rules *create_ground_rules(wr_tile_selector *selector,
                                                                  const char *material) {
    const wr_autotile_rules *rules = wr_create_custom_rules(selector, material);
    if (!rules || !is_background(selector->tileset, material)) {
        return rules;
    }
    wr_tile_choice solid = rules->by_mask[UINT8_MAX];
    return solid.count > 0 ? create_uniform_rules(selector->arena, material, solid)
                           : create_typed_rules(selector, material);
}

const wr_autotile_rules *wr_create_wall_rules(wr_tile_selector *selector) {
    if (selector->tileset) {
        return create_ground_rules(selector, "wall");
    }
    wr_wall_tile_table table = wr_make_wall_tile_table();
    wr_autotile_rules *rules = WR_NEW_ZEROED(selector->arena, wr_autotile_rules, 1);
    wr_tile_variant *variants = WR_NEW(selector->arena, wr_tile_variant, MASK_COUNT);
    for (unsigned mask = 0; rules && variants && mask < MASK_COUNT; mask++) {
        variants[mask] = (wr_tile_variant){WR_FIRST_GID + table.tile_by_mask[UINT8_MAX ^ mask], 1};
        rules->by_mask[mask] = (wr_tile_choice){&variants[mask], 1, 1};
    }
    return variants ? rules : NULL;
}

/* Returns the rules for Warren's own floor, which the walls to its north and west shade, or NULL if
 * allocation fails. */
[[nodiscard]] static wr_autotile_rules *create_builtin_floor_rules(wr_arena *arena) {
    static const double pattern_weights[WR_FLOOR_PATTERN_COUNT] = {7, 6, 1, 2};
    wr_tile_choice by_shade[WR_SHADE_COUNT] = {};
    for (unsigned i = 0; i < WR_FLOOR_TILE_COUNT; i++) {
        if (!wr_add_tile_variant(&by_shade[i / WR_FLOOR_PATTERN_COUNT], arena,
                                 WR_FIRST_GID + WR_FIRST_FLOOR_TILE + i,
                                 pattern_weights[i % WR_FLOOR_PATTERN_COUNT])) {
            return NULL;
        }
    }
    wr_autotile_rules *rules = WR_NEW_ZEROED(arena, wr_autotile_rules, 1);
    for (unsigned mask = 0; rules && mask < MASK_COUNT; mask++) {
        unsigned shade = (mask & WR_OPEN_NORTH ? 0U : WR_SHADE_NORTH) |
                         (mask & WR_OPEN_WEST ? 0U : WR_SHADE_WEST);
        bool is_corner = shade == 0 && !(mask & WR_OPEN_NORTH_WEST);
        rules->by_mask[mask] = by_shade[is_corner ? WR_SHADE_CORNER : shade];
    }
    return rules;
}

const wr_autotile_rules *wr_create_floor_rules(wr_tile_selector *selector) {
    return selector->tileset ? create_ground_rules(selector, "floor")
                             : create_builtin_floor_rules(selector->arena);
}

bool wr_fail_missing_wang_tile(const warren_tileset *tileset, const wr_autotile_rules *rules,
                               unsigned mask, wr_cell position, warren_error *error) {
    static const char *const names[WR_WANG_ID_LENGTH] = {
        "top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left"};
    char list[128] = "";
    for (size_t i = 0; i < WR_WANG_ID_LENGTH; i++) {
        if (reduce_mask(rules, mask) >> i & 1) {
            size_t length = strlen(list);
            snprintf(list + length, sizeof list - length, "%s%s", length > 0 ? ", " : "", names[i]);
        }
    }
    if (!*list) {
        return wr_fail_in_file(error, tileset->path, rules->wang_set->line,
                               "the tileset has no tile for the isolated '%s' at %d,%d; give the "
                               "class '%s' to a tile outside the Wang set '%s'",
                               rules->material, (int)position.x, (int)position.y, rules->material,
                               rules->wang_set->name);
    }
    return wr_fail_in_file(error, tileset->path, rules->wang_set->line,
                           "the Wang set '%s' has no tile with '%s' at exactly: %s; the map needs "
                           "one at %d,%d",
                           rules->wang_set->name, rules->material, list, (int)position.x,
                           (int)position.y);
}
