/* Plain textures: a colour, an image or rows of `pixels`, with relief shading applied to the
 * texels. */
#include "base/text.h"
#include "kinds/scene/displays.h"
#include "kinds/scene/textures/texture.h"
#include <string.h>

/* The side of the pattern of a plain colour with noise. */
static constexpr int NOISE_SIDE = 32;

/* The search for a common multiple of an image's side and its bump map's stops at this length. */
static constexpr int MAX_COMMON_PERIOD = 512;

/* The characters of `pixels` that select the colours of `palette`, in order. */
static const char palette_symbols[] = "123456789abcdefghijklmnopqrstuvwxyz";
static constexpr size_t MAX_PALETTE_SIZE = sizeof palette_symbols - 1;

/* Hashing the rows of `pixels` costs one budget unit for this many characters. */
static constexpr int CHARACTERS_PER_COST_UNIT = 64;

static constexpr warren_color CHROMA_KEY = 0xff00ffff; /* Magenta in an image is transparent. */
static constexpr warren_color DEFAULT_COLOR = 0xc8c8c8ff;

/* The largest fractions by which relief brightens or darkens a texel. */
static constexpr double EDGE_LIGHT = 0.2;
static constexpr double PIT_SHADE = 0.22;
static constexpr double BEVEL_LIGHT = 0.2;
static constexpr double BEVEL_SHADE = 0.4;

/* The inputs of a plain texture. */
typedef struct texture_source {
    const wr_element *element;
    const wr_image *image, *bump_map; /* Either may be NULL. */
    size_t row_count;                 /* The number of rows in `pixels`. */
    size_t glow_count;                /* The number of items of `glow`; 0 by day. */
    warren_color color;
    double bevel, noise, noise_level;
    wr_seed noise_seed;
    wr_texel_size intrinsic_size; /* That of the image or the rows; 1 by 1 for a colour. */
} texture_source;

/* Returns the texel of `image` at `x`, `y`. The image repeats, and `y` counts from its bottom
 * row. */
static warren_color get_image_texel(const wr_image *image, uint32_t x, uint32_t y) {
    size_t row = image->height - 1 - y % image->height;
    return wr_load_color(&image->pixels[(row * image->width + x % image->width) * 4]);
}

/* Returns colour `index` of the `palette` of `element`, or 0 if it is not a colour. Unless it is
 * day, a colour at that index of `glow` replaces it, and is emissive. */
static warren_color get_palette_color(const texture_source *source, size_t index) {
    const wr_element *element = source->element;
    const wr_value *glow =
        index < source->glow_count ? wr_choose_item(element, WR_P_GLOW, index) : NULL;
    if (glow && glow->kind == WR_VALUE_COLOR && wr_threshold_alpha(glow->color)) {
        return (glow->color & 0xffffff00) | WR_EMISSIVE_ALPHA;
    }
    const wr_value *value = wr_choose_item(element, WR_P_PALETTE, index);
    return value->kind == WR_VALUE_COLOR ? wr_threshold_alpha(value->color) : 0;
}

/* Returns row `index` of the `pixels` of `element`, or "" if it is not text. */
static const char *get_pixel_row(const wr_element *element, size_t index) {
    const char *text = wr_get_text_at(element, WR_P_PIXELS, index);
    return text ? text : "";
}

/* Writes the rows of `pixels` to the bottom left corner of `texels`, which is `stride` wide. Fails
 * on a character that is not in the palette. */
[[nodiscard]] static bool decode_pixel_rows(wr_texture_builder *textures,
                                            const texture_source *source, warren_color *texels,
                                            size_t stride) {
    const wr_element *element = source->element;
    size_t color_count = WR_MIN(wr_count_items(element, WR_P_PALETTE), MAX_PALETTE_SIZE);
    for (size_t y = 0; y < source->row_count; y++) {
        const char *text = get_pixel_row(element, y);
        warren_color *line = &texels[(source->row_count - 1 - y) * stride];
        for (size_t x = 0; text[x]; x++) {
            const char *symbol = memchr(palette_symbols, wr_to_lower(text[x]), color_count);
            if (symbol) {
                line[x] = get_palette_color(source, (size_t)(symbol - palette_symbols));
            } else if (text[x] != '.' && text[x] != ' ') {
                return wr_fail_at(textures->builder->layout->error, WARREN_ERROR_INPUT,
                                  wr_choose_item(element, WR_P_PIXELS, y)->span,
                                  "pixel %u of this row must be '.' or select one of the %u "
                                  "colours of 'palette', which are numbered 1 to 9 and then a to z",
                                  (unsigned)x + 1, (unsigned)color_count);
            }
        }
    }
    return true;
}

/* Tiles `texels` with the image or the rows of `source`. Its colour shows wherever they are
 * transparent. */
[[nodiscard]] static bool fill_texels(wr_texture_builder *textures, const texture_source *source,
                                      warren_color *texels, wr_texel_size size) {
    uint32_t width = (uint32_t)size.along[0];
    if (!source->image && !decode_pixel_rows(textures, source, texels, width)) {
        return false;
    }
    for (uint32_t y = 0; y < (uint32_t)size.along[1]; y++) {
        const warren_color *source_row =
            &texels[(size_t)(y % (uint32_t)source->intrinsic_size.along[1]) * width];
        for (uint32_t x = 0, column = 0; x < width; x++) {
            warren_color color = source_row[column];
            column = column + 1 < (uint32_t)source->intrinsic_size.along[0] ? column + 1 : 0;
            if (source->image) {
                color = wr_threshold_alpha(get_image_texel(source->image, x, y));
                color = color == CHROMA_KEY ? 0 : color;
            }
            texels[y * width + x] = color ? color : source->color;
        }
    }
    return true;
}

/* Stores in `heights` the relief of the `width` texels of row `y`, from 0 to 1. */
static void compute_relief_row(const texture_source *source, uint32_t y, uint32_t width,
                               double *heights) {
    for (uint32_t x = 0; x < width; x++) {
        double base =
            source->bump_map ? (get_image_texel(source->bump_map, x, y) >> 16 & 0xff) / 255.0 : 1;
        wr_seed seed = wr_derive_seed(source->noise_seed, (uint64_t)y << 32 | x);
        double pit = 1 - wr_random_unit(wr_mix_bits(seed)) * source->noise_level / 255;
        /* Indexing avoids a branch, which would be unpredictable. */
        heights[x] = (const double[]){base, pit}[wr_random_bool(seed, source->noise)];
    }
}

/* Returns the brightness factor of a texel of relief `height`, from those to its left and above it.
 * Light comes from the top left, so edges that face it are brighter and pits are darker. */
static double compute_relief_brightness(double height, double left_height, double upper_height) {
    double lit_drop = WR_MAX(height - left_height, 0) + WR_MAX(height - upper_height, 0);
    return 1 + (EDGE_LIGHT * WR_MIN(lit_drop, 1) - PIT_SHADE * (1 - height));
}

/* Returns `color` with its red, green and blue multiplied by `brightness`. */
static warren_color scale_brightness(warren_color color, double brightness) {
    warren_color result = color & 0xff;
    for (int shift = 8; shift < 32; shift += 8) {
        int32_t channel = wr_round_to_int((int32_t)(color >> shift & 0xff) * brightness);
        result |= (warren_color)WR_MIN(channel, 255) << shift;
    }
    return result;
}

/* Multiplies each of `texels` by the brightness that the bump map, noise and bevel give it. Returns
 * false if allocation in `scratch` fails. */
[[nodiscard]] static bool shade_relief(const texture_source *source, warren_color *texels,
                                       wr_texel_size size, wr_arena *scratch) {
    uint32_t width = (uint32_t)size.along[0], height = (uint32_t)size.along[1];
    double *rows = WR_NEW(scratch, double, 2 * (size_t)width);
    if (!rows) {
        return false;
    }
    compute_relief_row(source, 0, width, rows);
    for (uint32_t y = 0; y < height; y++) {
        double *heights = &rows[y % 2 * (size_t)width], *above = &rows[(y + 1) % 2 * (size_t)width];
        compute_relief_row(source, (y + 1) % height, width, above);
        for (uint32_t x = 0, left = width - 1; x < width; left = x++, texels++) {
            double rim = BEVEL_LIGHT * (x == 0 || y == height - 1) -
                         BEVEL_SHADE * (x == width - 1 || y == 0);
            *texels = scale_brightness(
                *texels, compute_relief_brightness(heights[x], heights[left], above[x]) +
                             rim * (source->bevel / 255));
        }
    }
    return true;
}

/* Returns the length of `image` along `axis`, clamped to the range of a patch. */
static int32_t get_image_side(const wr_image *image, int axis) {
    return (int32_t)WR_MIN(axis ? image->height : image->width, (uint32_t)WR_MAX_SCENE_COORDINATE);
}

/* Returns the length along `axis` after which the colours and the relief both repeat. A bevel
 * surrounds the whole patch, so then it is `patch_length`. */
static int32_t get_pattern_period(const texture_source *source, int axis, int32_t patch_length) {
    int32_t intrinsic_length = source->intrinsic_size.along[axis];
    if (source->bevel > 0) {
        return patch_length;
    }
    int32_t relief = source->bump_map ? get_image_side(source->bump_map, axis) : 1;
    int32_t length = intrinsic_length;
    while (length % relief != 0 && length < MAX_COMMON_PERIOD) {
        length += intrinsic_length;
    }
    bool is_color_only = !source->image && !source->row_count && !source->bump_map;
    return is_color_only && source->noise > 0 ? NOISE_SIDE : WR_MAX(length, relief);
}

/* Returns a cache hash of the addresses of the rows of `pixels` and of the colours of `palette`. */
static wr_seed hash_pixel_rows(const texture_source *source) {
    wr_seed hash = 0;
    for (size_t i = 0; i < source->row_count; i++) {
        hash = wr_derive_seed(hash, (uintptr_t)get_pixel_row(source->element, i));
    }
    size_t count = source->row_count ? wr_count_items(source->element, WR_P_PALETTE) : 0;
    for (size_t i = 0; i < count && i < MAX_PALETTE_SIZE; i++) {
        hash = wr_derive_seed(hash, get_palette_color(source, i));
    }
    return hash;
}

/* Stores in `*patch` a patch of at least `min_size` with the pattern of `source`, which is
 * generated unless it is cached. */
[[nodiscard]] static bool make_patch(wr_texture_builder *textures, const texture_source *source,
                                     wr_texel_size min_size, wr_patch *patch) {
    wr_texel_size size;
    for (int axis = 0; axis < 2; axis++) {
        bool has_intrinsic_size = source->image || source->row_count || !source->bump_map;
        int32_t intrinsic_length = has_intrinsic_size ? source->intrinsic_size.along[axis]
                                                      : get_image_side(source->bump_map, axis);
        min_size.along[axis] = WR_MAX(min_size.along[axis], intrinsic_length);
        size.along[axis] = get_pattern_period(source, axis, min_size.along[axis]);
    }
    const wr_pattern_key key = {{(uintptr_t)source->image, (uintptr_t)source->bump_map,
                                 hash_pixel_rows(source), source->noise_seed,
                                 (uint64_t)source->color << 32 | (uint64_t)source->bevel << 8 |
                                     (uint64_t)source->noise_level,
                                 (uint64_t)(source->noise * 0x1p32),
                                 (uint64_t)size.along[0] << 32 | (uint64_t)size.along[1]}};
    *patch = (wr_patch){0, 0, min_size.along[0], min_size.along[1],
                        wr_find_cached_pattern(textures, &key)};
    if (patch->pattern != WR_NO_PATTERN) {
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(textures->builder->workspace.arena);
    warren_color *texels =
        wr_allocate_texels(textures, source->element, size.along[0], size.along[1]);
    bool ok = texels && fill_texels(textures, source, texels, size);
    if (ok && (source->bump_map || source->noise > 0 || source->bevel > 0)) {
        ok = shade_relief(source, texels, size, textures->builder->workspace.arena);
    }
    ok = ok && wr_intern_pattern(textures, &key, texels, size, &patch->pattern);
    wr_arena_rewind(textures->builder->workspace.arena, mark);
    return ok;
}

/* Sets the image and the intrinsic size of `source` from `file`. */
static void read_image_source(texture_source *source, const wr_file *file) {
    source->image = file->root->image;
    source->intrinsic_size =
        (wr_texel_size){{get_image_side(source->image, 0), get_image_side(source->image, 1)}};
}

bool wr_make_image_patch(wr_texture_builder *textures, const wr_element *element,
                         const wr_file *file, wr_patch *patch) {
    texture_source source = {.element = element};
    read_image_source(&source, file);
    return make_patch(textures, &source, source.intrinsic_size, patch);
}

/* Sets the row count and the intrinsic size of `source` from the element's `pixels`. */
static void read_pixel_source(texture_source *source) {
    source->row_count = wr_count_items(source->element, WR_P_PIXELS);
    size_t width = 1;
    for (size_t i = 0; i < source->row_count; i++) {
        size_t length = strlen(get_pixel_row(source->element, i));
        width = WR_MAX(width, length);
    }
    source->intrinsic_size =
        (wr_texel_size){{(int32_t)width, (int32_t)WR_MAX(source->row_count, 1)}};
}

/* Sets the bump map, bevel and noise of `source`. Values are rounded so that they fit the cache
 * key. */
static void read_relief(const wr_texture_builder *textures, texture_source *source) {
    const wr_element *element = source->element;
    const wr_file *bump_map = wr_get_file(element, WR_P_BUMP_MAP);
    source->bump_map = bump_map ? bump_map->root->image : NULL;
    if (!wr_is_declared(element, WR_P_BEVEL) && !wr_is_declared(element, WR_P_BUMP_NOISE)) {
        return;
    }
    source->bevel = wr_round_to_even(wr_get_number(element, WR_P_BEVEL));
    source->noise = wr_round_to_even(wr_get_number(element, WR_P_BUMP_NOISE) * 1000) / 1000;
    if (source->noise > 0) {
        source->noise_level = wr_round_to_even(wr_get_number(element, WR_P_BUMP_NOISE_LEVEL));
        source->noise_seed = wr_get_variant_seed(textures, element->seed);
    }
}

bool wr_make_plain_patch(wr_texture_builder *textures, const wr_element *element,
                         wr_texel_size size, wr_patch *patch) {
    texture_source source = {.element = element};
    const wr_file *file = wr_get_file(element, WR_P_TEXTURE);
    if (file) {
        read_image_source(&source, file);
    } else {
        read_pixel_source(&source);
        bool is_day = textures->builder->scene->daylight == WR_DAY;
        source.glow_count = is_day ? 0 : wr_count_items(element, WR_P_GLOW);
    }
    read_relief(textures, &source);
    bool has_texels = file || source.row_count;
    bool needs_color =
        !has_texels && (source.bump_map || wr_get_scene_capabilities(element)->is_solid);
    source.color =
        wr_threshold_alpha(wr_get_color(element, WR_P_COLOR, needs_color ? DEFAULT_COLOR : 0));
    if (!has_texels && !source.color) {
        *patch = (wr_patch){0, 0, size.along[0], size.along[1], WR_NO_PATTERN};
        return true;
    }
    int64_t row_cost =
        (int64_t)source.row_count * (2 + source.intrinsic_size.along[0] / CHARACTERS_PER_COST_UNIT);
    return wr_consume_budget(textures->builder->layout, element, row_cost) &&
           make_patch(textures, &source, size, patch);
}
