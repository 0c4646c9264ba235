/* Converts texture elements to patterns and patches. Functions that return bool return false after
 * an error or an allocation failure. */
#ifndef WR_KINDS_SCENE_TEXTURES_TEXTURE_H
#define WR_KINDS_SCENE_TEXTURES_TEXTURE_H

#include "base/interner.h"
#include "kinds/scene/builder.h"

/* Noise and tiles have only this many variants, so that many walls share a few patterns. */
constexpr int WR_TEXTURE_VARIANT_COUNT = 4;

/* The size, in texels, that percentages refer to within a tile or a sprite. */
constexpr int WR_TEXTURE_CELL_SIDE = 32;

/* The budget units for laying out one item of a texture property, even a null one. */
constexpr int WR_TEXTURE_ITEM_COST = 60;

/* A width and a height, in texels. */
typedef struct wr_texel_size {
    int32_t along[2];
} wr_texel_size;

typedef struct wr_texture_builder {
    wr_scene_builder *builder;
    wr_seed seed;
    wr_interner contents; /* The texels of each pattern. An id is an index in `scene->patterns`. */
    wr_interner cache_keys; /* wr_pattern_key values. An id is an index in `cached_patterns`. */
    WR_ARRAY(uint32_t) cached_patterns;
} wr_texture_builder;

/* A cache key: the inputs that determine a pattern. Unused words are 0. */
typedef struct wr_pattern_key {
    uint64_t words[7];
} wr_pattern_key;

/* Maps `seed` to one of the scene's WR_TEXTURE_VARIANT_COUNT variant seeds. */
static inline wr_seed wr_get_variant_seed(const wr_texture_builder *textures, wr_seed seed) {
    return wr_derive_seed(textures->seed, wr_random_index(WR_DERIVE_NAMED_SEED(seed, "variant"),
                                                          WR_TEXTURE_VARIANT_COUNT));
}

/* Returns the property that gives the height of the texture `element`: `height` if it is set, and
 * otherwise `depth`, which the shorthand `size` sets. */
static inline wr_property wr_get_texture_height_property(const wr_element *element) {
    return wr_has_value(element, WR_P_HEIGHT) ? WR_P_HEIGHT : WR_P_DEPTH;
}

/* Returns the pattern that was interned with `key`, or WR_NO_PATTERN. */
uint32_t wr_find_cached_pattern(const wr_texture_builder *textures, const wr_pattern_key *key);

/* Returns `width` by `height` transparent texels in the builder's workspace. Returns NULL if
 * allocation fails, or after an error at `element` if they exceed the size limit or the budget. */
[[nodiscard]] warren_color *wr_allocate_texels(wr_texture_builder *textures,
                                               const wr_element *element, int64_t width,
                                               int64_t height);

/* Stores in `*pattern` the index of the scene's pattern with these `texels`, adding a copy if there
 * is none, and caches it under `key` unless that is NULL. `texels` must come from
 * wr_allocate_texels. */
[[nodiscard]] bool wr_intern_pattern(wr_texture_builder *textures, const wr_pattern_key *key,
                                     warren_color *texels, wr_texel_size size, uint32_t *pattern);

/* Stores in `*patch` the image `file` at its own size. Errors are reported at `element`. */
[[nodiscard]] bool wr_make_image_patch(wr_texture_builder *textures, const wr_element *element,
                                       const wr_file *file, wr_patch *patch);

/* Stores in `*patch` the colour, image or `pixels` of `element`, with relief shading, at no less
 * than `size`. `patch->pattern` is WR_NO_PATTERN if the element has none of these. */
[[nodiscard]] bool wr_make_plain_patch(wr_texture_builder *textures, const wr_element *element,
                                       wr_texel_size size, wr_patch *patch);

/* Lays out the texture of the wall or roof `element` on a `*surface` of `size`. `side` gives each
 * wall of a solid different random repeats. */
[[nodiscard]] bool wr_build_surface(wr_texture_builder *textures, const wr_element *element,
                                    uint32_t side, wr_texel_size size, wr_surface *surface);

/* Stores in `*pattern` the `points-texture` of `element`, sampled with `seed`, or WR_NO_PATTERN if
 * that is null or blank. */
[[nodiscard]] bool wr_build_sprite_pattern(wr_texture_builder *textures, const wr_element *element,
                                           wr_seed seed, uint32_t *pattern);

#endif
