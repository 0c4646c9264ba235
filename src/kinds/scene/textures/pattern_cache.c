/* Allocates, deduplicates and caches the patterns of a scene. */
#include "base/number.h"
#include "kinds/scene/textures/texture.h"

/* The budget units for generating, hashing and retaining one texel. */
static constexpr int TEXEL_COST = 14;

uint32_t wr_find_cached_pattern(const wr_texture_builder *textures, const wr_pattern_key *key) {
    uint32_t id = wr_find_interned_string(&textures->cache_keys, key, sizeof *key);
    return id == WR_NO_STRING_ID ? WR_NO_PATTERN : textures->cached_patterns.items[id];
}

warren_color *wr_allocate_texels(wr_texture_builder *textures, const wr_element *element,
                                 int64_t width, int64_t height) {
    wr_layout *layout = textures->builder->layout;
    if (width > WR_MAX_PATTERN_SIDE || height > WR_MAX_PATTERN_SIDE) {
        wr_report_error(
            layout->error, WARREN_ERROR_LIMIT, element->style->span,
            "the texture '%s' is %s x %s pixels, but the limit is %d a side; make it smaller",
            element->style->kind.name, wr_format_number((double)width).text,
            wr_format_number((double)height).text, WR_MAX_PATTERN_SIDE);
        return NULL;
    }
    /* wr_intern_pattern stores the width in an extra item, so that it is part of the content. */
    size_t count = (size_t)(width * height) + 1;
    return wr_consume_budget(layout, element, TEXEL_COST * (int64_t)count)
               ? WR_NEW_ZEROED(textures->builder->workspace.arena, warren_color, count)
               : NULL;
}

bool wr_intern_pattern(wr_texture_builder *textures, const wr_pattern_key *key,
                       warren_color *texels, wr_texel_size size, uint32_t *pattern) {
    wr_layout *layout = textures->builder->layout;
    wr_scene *scene = textures->builder->scene;
    uint32_t width = (uint32_t)size.along[0];
    uint32_t height = (uint32_t)size.along[1];
    size_t count = (size_t)width * height;
    texels[count] = width;
    *pattern = wr_intern_string(&textures->contents, &layout->temporary, texels,
                                (count + 1) * sizeof *texels);
    if (*pattern == scene->patterns.count) {
        const warren_color *copy = wr_copy_items(layout->arena, texels, count, sizeof *texels);
        if (!copy ||
            !WR_PUSH(layout->arena, &scene->patterns, wr_make_pattern(copy, width, height))) {
            return false;
        }
    }
    return *pattern != WR_NO_STRING_ID &&
           (!key || (wr_intern_string(&textures->cache_keys, &layout->temporary, key,
                                      sizeof *key) != WR_NO_STRING_ID &&
                     WR_PUSH(&layout->temporary, &textures->cached_patterns, *pattern)));
}
