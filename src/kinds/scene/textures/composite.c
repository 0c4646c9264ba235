/* Textures that are composed of other textures: facades, series and tiles.
 *
 * Each texture appends its patches to the scene as if it were at the origin, and its container then
 * moves them. Earlier patches are in front, so a background is appended last, when the size that it
 * must cover is known. */
#include "kinds/scene/displays.h"
#include "kinds/scene/textures/texture.h"

/* The gap that a null repeat leaves if no part precedes it. */
static constexpr int DEFAULT_NULL_LENGTH = 12;

/* The budget units for each cell of a tile. */
static constexpr int CELL_COST = 128;

/* What a container passes down to a texture. */
typedef struct texture_constraints {
    wr_texel_size available;
    bool must_fill; /* The texture is a whole surface or a background, so it covers `available`. */
    uint32_t side;  /* See wr_build_surface. */
} texture_constraints;

/* A texture that has been laid out: a range of the scene's patches. */
typedef struct texture_part {
    size_t first_patch, end_patch;
    wr_texel_size size;
    wr_seed seed;
} texture_part;

/* Appends the patches of the texture `element` according to its display, and stores its size in
 * `*size`. Returns false after an error or an allocation failure, as do the functions below. */
[[nodiscard]] static bool lay_out_texture(wr_texture_builder *textures, const wr_element *element,
                                          texture_constraints constraints, wr_texel_size *size);

/* Appends `patch` to the scene unless it is blank, stretched to the available size if
 * `constraints.must_fill`. Stores its size in `*size`. */
[[nodiscard]] static bool append_patch(wr_texture_builder *textures, wr_patch patch,
                                       texture_constraints constraints, wr_texel_size *size) {
    if (constraints.must_fill) {
        patch.width = constraints.available.along[0];
        patch.height = constraints.available.along[1];
    }
    *size = (wr_texel_size){{patch.width, patch.height}};
    return patch.pattern == WR_NO_PATTERN || patch.width == 0 || patch.height == 0 ||
           WR_PUSH(textures->builder->layout->arena, &textures->builder->scene->patches, patch);
}

/* Lays out item `index` of `property` of `parent`, sampled with `part->seed`, and fills in `*part`.
 * Sets `*is_null` if the item is neither an image nor an element. */
[[nodiscard]] static bool lay_out_item(wr_texture_builder *textures, const wr_element *parent,
                                       wr_property property, size_t index,
                                       texture_constraints constraints, texture_part *part,
                                       bool *is_null) {
    wr_scene *scene = textures->builder->scene;
    wr_element reseeded = wr_reseed_element(parent, part->seed);
    const wr_value *value = wr_choose_item(&reseeded, property, index);
    *part = (texture_part){.first_patch = scene->patches.count, .seed = part->seed};
    *is_null = false;
    bool ok = wr_consume_budget(textures->builder->layout, parent, WR_TEXTURE_ITEM_COST);
    wr_element child;
    if (ok && value->kind == WR_VALUE_FILE) {
        wr_patch patch;
        ok = wr_make_image_patch(textures, parent, value->file, &patch) &&
             append_patch(textures, patch, constraints, &part->size);
    } else if (ok && wr_make_child(parent, property, index, part->seed, NULL, &child) &&
               !wr_is_display_none(&child)) {
        ok = lay_out_texture(textures, &child, constraints, &part->size);
    } else {
        *is_null = true;
    }
    part->end_patch = scene->patches.count;
    return ok;
}

/* Covers `size` with the `background` of `element`, or, if that is null, with its own colour or
 * image. */
[[nodiscard]] static bool lay_out_background(wr_texture_builder *textures,
                                             const wr_element *element, wr_texel_size size,
                                             uint32_t side) {
    texture_constraints background = {size, true, side};
    texture_part part = {.seed = WR_DERIVE_NAMED_SEED(element->seed, "background")};
    bool is_null = false;
    wr_patch patch;
    return lay_out_item(textures, element, WR_P_BACKGROUND, 0, background, &part, &is_null) &&
           (!is_null || (wr_make_plain_patch(textures, element, size, &patch) &&
                         append_patch(textures, patch, background, &part.size)));
}

static int32_t round_to_texels(double length) {
    return length > 0 ? (int32_t)round(WR_MIN(length, WR_MAX_SCENE_COORDINATE)) : 0;
}

/* Returns the size that `element` sets, with 0 on an axis for which it sets none. Percentages refer
 * to `available`. */
static wr_texel_size get_declared_size(const wr_element *element, wr_texel_size available) {
    wr_property height = wr_get_texture_height_property(element);
    return (wr_texel_size){{round_to_texels(wr_get_length(element, WR_P_WIDTH, available.along[0])),
                            round_to_texels(wr_get_length(element, height, available.along[1]))}};
}

/* Moves every patch of `part` by `offset`. */
static void translate_part(wr_scene *scene, const texture_part *part, wr_texel_size offset) {
    for (size_t i = part->first_patch; i < part->end_patch; i++) {
        wr_patch *patch = &scene->patches.items[i];
        patch->x = WR_MIN(patch->x + offset.along[0], WR_MAX_SCENE_COORDINATE);
        patch->y = WR_MIN(patch->y + offset.along[1], WR_MAX_SCENE_COORDINATE);
    }
}

/* A facade or a series of textures: parts one after another along `axis`. */
typedef struct texture_strip {
    wr_texture_builder *textures;
    const wr_element *element;
    texture_constraints inner; /* The constraints of each part. */
    int axis;
    int32_t padding;
    WR_ARRAY(texture_part) parts;
    int32_t length; /* The sum of the parts' lengths, with padding after each. */
    bool has_start, has_end;
} texture_strip;

/* Calls lay_out_item with `seed` for a property of the strip's element. */
[[nodiscard]] static bool lay_out_part(texture_strip *strip, wr_property property, size_t index,
                                       wr_seed seed, texture_part *part, bool *is_null) {
    part->seed = seed;
    return lay_out_item(strip->textures, strip->element, property, index, strip->inner, part,
                        is_null);
}

/* Adds the length of `part` to `strip` if it fits. Otherwise removes its patches from the scene and
 * returns false. */
[[nodiscard]] static bool try_reserve_length(texture_strip *strip, const texture_part *part) {
    int32_t end = strip->length + part->size.along[strip->axis];
    if (end > strip->inner.available.along[strip->axis]) {
        strip->textures->builder->scene->patches.count = part->first_patch;
        return false;
    }
    strip->length = end + strip->padding;
    return true;
}

[[nodiscard]] static bool append_part(texture_strip *strip, const texture_part *part) {
    return WR_PUSH(strip->textures->builder->workspace.arena, &strip->parts, *part);
}

/* Appends each item of `body` to `strip`, stopping at the first that does not fit. */
[[nodiscard]] static bool collect_series_parts(texture_strip *strip) {
    for (size_t i = 0; i < wr_count_items(strip->element, WR_P_BODY); i++) {
        texture_part part;
        bool is_null = false;
        if (!lay_out_part(strip, WR_P_BODY, i, wr_derive_seed(strip->element->seed, i), &part,
                          &is_null)) {
            return false;
        }
        if (is_null) {
            continue;
        }
        if (!try_reserve_length(strip, &part)) {
            break;
        }
        if (!append_part(strip, &part)) {
            return false;
        }
    }
    return true;
}

/* Appends samples of `center` to `strip` until one does not fit. A null leaves a gap as long as the
 * previous part. */
[[nodiscard]] static bool collect_repeats(texture_strip *strip) {
    wr_seed seed =
        wr_derive_seed(WR_DERIVE_NAMED_SEED(strip->element->seed, "repeats"), strip->inner.side);
    int32_t previous_length = DEFAULT_NULL_LENGTH;
    for (size_t i = 0; wr_has_value(strip->element, WR_P_CENTER); i++) {
        texture_part part;
        bool is_null = false;
        if (!lay_out_part(strip, WR_P_CENTER, 0, wr_derive_seed(seed, i), &part, &is_null)) {
            return false;
        }
        int32_t *length = &part.size.along[strip->axis];
        previous_length = *length = is_null ? previous_length : WR_MAX(*length, 1);
        if (!try_reserve_length(strip, &part)) {
            break;
        }
        if (!append_part(strip, &part)) {
            return false;
        }
    }
    return true;
}

/* Appends the `start`, the repeats and the `end` to `strip`. The start and the end reserve their
 * lengths first. */
[[nodiscard]] static bool collect_facade_parts(texture_strip *strip) {
    wr_seed seed = strip->element->seed;
    texture_part start;
    texture_part end;
    bool is_null = false;
    if (!lay_out_part(strip, WR_P_START, 0, WR_DERIVE_NAMED_SEED(seed, "start"), &start,
                      &is_null)) {
        return false;
    }
    strip->has_start = !is_null && try_reserve_length(strip, &start);
    if ((strip->has_start && !append_part(strip, &start)) ||
        !lay_out_part(strip, WR_P_END, 0, WR_DERIVE_NAMED_SEED(seed, "ending"), &end, &is_null)) {
        return false;
    }
    strip->has_end = !is_null && try_reserve_length(strip, &end);
    return collect_repeats(strip) && (!strip->has_end || append_part(strip, &end));
}

/* Returns how far `alignment` moves part `index` when the strip has `slack` unused length. The
 * start never moves, and the end moves to the far edge if any part moves. */
static int32_t get_part_shift(const texture_strip *strip, wr_alignment alignment, size_t index,
                              int32_t slack) {
    size_t count = strip->parts.count;
    if (index == 0 && strip->has_start) {
        return 0;
    }
    if (index + 1 == count && strip->has_end) {
        bool has_moved = alignment != WR_START && wr_has_value(strip->element, WR_P_CENTER);
        return has_moved || alignment == WR_STRETCH ? slack : 0;
    }
    return (int32_t)wr_get_align_offset(alignment, slack, index, count, strip->element->seed);
}

/* Moves each part of `strip` to its aligned position, and grows `*size` to hold them. */
static void position_parts(const texture_strip *strip, wr_texel_size *size) {
    int axis = strip->axis;
    for (size_t i = 0; i < strip->parts.count; i++) {
        size->along[!axis] = WR_MAX(size->along[!axis], strip->parts.items[i].size.along[!axis]);
    }
    wr_element reseeded =
        wr_reseed_element(strip->element, wr_derive_seed(strip->element->seed, strip->inner.side));
    wr_alignment alignment = (wr_alignment)wr_get_keyword(&reseeded, WR_P_ALIGN);
    wr_alignment justify = (wr_alignment)wr_get_keyword(strip->element, WR_P_JUSTIFY);
    int32_t available = strip->inner.available.along[axis];
    int32_t used = WR_MAX(strip->length - strip->padding, 0);
    int32_t position = 0;
    for (size_t i = 0; i < strip->parts.count; i++) {
        const texture_part *part = &strip->parts.items[i];
        int32_t slack = size->along[!axis] - part->size.along[!axis];
        wr_texel_size offset;
        offset.along[axis] = position + get_part_shift(strip, alignment, i, available - used);
        offset.along[!axis] = (int32_t)wr_get_justify_offset(
            justify, slack, WR_DERIVE_NAMED_SEED(part->seed, "across"));
        translate_part(strip->textures->builder->scene, part, offset);
        position += part->size.along[axis] + strip->padding;
    }
    size->along[axis] = WR_MAX(size->along[axis], alignment == WR_START ? used : available);
}

/* Lays out a facade or a series of textures, and then its background. Stores its size in
 * `*size`. */
[[nodiscard]] static bool lay_out_strip(wr_texture_builder *textures, const wr_element *element,
                                        texture_constraints constraints, wr_texel_size *size) {
    const wr_scene_capabilities *capabilities = wr_get_scene_capabilities(element);
    texture_strip strip = {.textures = textures,
                           .element = element,
                           .inner = {constraints.available, false, constraints.side}};
    strip.axis = capabilities->axis;
    *size = get_declared_size(element, constraints.available);
    for (int axis = 0; axis < 2; axis++) {
        if (size->along[axis] > 0) {
            strip.inner.available.along[axis] = size->along[axis];
        }
    }
    strip.padding = round_to_texels(
        wr_get_length(element, WR_P_PADDING, constraints.available.along[strip.axis]));
    if (!(capabilities->texture_layout == WR_TEXTURE_FACADE ? collect_facade_parts(&strip)
                                                            : collect_series_parts(&strip))) {
        return false;
    }
    position_parts(&strip, size);
    return lay_out_background(
        textures, element, constraints.must_fill ? constraints.available : *size, constraints.side);
}

/* Composites the patches from index `first` into one pattern of `size`, wrapping at its edges, and
 * removes them from the scene. Stores the pattern in `*result`, and caches it under `key` unless
 * that is NULL. */
[[nodiscard]] static bool flatten_patches(wr_texture_builder *textures, const wr_element *element,
                                          const wr_pattern_key *key, size_t first,
                                          wr_texel_size size, uint32_t *result) {
    wr_scene *scene = textures->builder->scene;
    int32_t width = size.along[0] = WR_MAX(size.along[0], 1);
    int32_t height = size.along[1] = WR_MAX(size.along[1], 1);
    warren_color *texels = wr_allocate_texels(textures, element, width, height);
    while (texels && scene->patches.count > first) {
        wr_patch patch = scene->patches.items[--scene->patches.count];
        const wr_pattern *pattern = &scene->patterns.items[patch.pattern];
        uint32_t columns = (uint32_t)WR_MIN(patch.width, width);
        uint32_t rows = (uint32_t)WR_MIN(patch.height, height);
        if (!wr_consume_budget(textures->builder->layout, element, (int64_t)columns * rows)) {
            return false;
        }
        for (uint32_t y = 0; y < rows; y++) {
            const warren_color *source =
                &pattern->texels[(size_t)(y % pattern->height) * pattern->width];
            warren_color *destination =
                &texels[(ptrdiff_t)((patch.y + (int32_t)y) % height) * width];
            uint32_t from = 0, to = (uint32_t)(patch.x % width);
            for (uint32_t x = 0; x < columns; x++) {
                destination[to] = source[from] ? source[from] : destination[to];
                from = from + 1 < pattern->width ? from + 1 : 0;
                to = to + 1 < (uint32_t)width ? to + 1 : 0;
            }
        }
    }
    return texels && wr_intern_pattern(textures, key, texels, size, result);
}

/* Builds the `*pattern` of a `tile`: a square grid of cells in which each body runs along a
 * diagonal. Caches it under `key`. */
[[nodiscard]] static bool build_tile_pattern(wr_texture_builder *textures,
                                             const wr_element *element, const wr_pattern_key *key,
                                             uint32_t *pattern) {
    wr_scene *scene = textures->builder->scene;
    size_t first = scene->patches.count;
    size_t body_count = WR_MAX(wr_count_items(element, WR_P_BODY), 1);
    size_t side =
        WR_MIN(body_count * (size_t)wr_get_integer(element, WR_P_REPEAT), WR_MAX_PATTERN_SIDE + 1);
    if (!wr_consume_budget(textures->builder->layout, element,
                           (int64_t)(side * side) * CELL_COST)) {
        return false;
    }
    texture_part *cells = WR_NEW(textures->builder->workspace.arena, texture_part, side * side);
    wr_texel_size cell = {{1, 1}};
    for (size_t i = 0; i < side * side; i++) {
        bool is_null = false;
        texture_part part = {.seed = wr_derive_seed(element->seed, i)};
        if (!cells ||
            !lay_out_item(textures, element, WR_P_BODY, (i / side + side - i % side) % body_count,
                          (texture_constraints){{{WR_TEXTURE_CELL_SIDE, WR_TEXTURE_CELL_SIDE}}},
                          &part, &is_null)) {
            return false;
        }
        cells[i] = part;
        cell.along[0] = WR_MAX(cell.along[0], part.size.along[0]);
        cell.along[1] = WR_MAX(cell.along[1], part.size.along[1]);
    }
    int32_t padding = round_to_texels(wr_get_length(element, WR_P_PADDING, WR_TEXTURE_CELL_SIDE));
    wr_texel_size size;
    for (int axis = 0; axis < 2; axis++) {
        cell.along[axis] += padding;
        size.along[axis] = round_to_texels((double)side * cell.along[axis]);
    }
    int64_t shift = wr_get_integer(element, WR_P_SHIFT) % size.along[0] + size.along[0];
    for (size_t i = 0; i < side * side; i++) {
        int64_t row = (int64_t)(i / side);
        int64_t x = ((int64_t)(i % side) * cell.along[0] + row * shift) % size.along[0];
        int64_t y = row * cell.along[1] % size.along[1];
        translate_part(scene, &cells[i], (wr_texel_size){{(int32_t)x, (int32_t)y}});
    }
    return lay_out_background(textures, element, size, 0) &&
           flatten_patches(textures, element, key, first, size, pattern);
}

/* Appends one patch with the pattern of the `tile` `element`, which is built once for each
 * variant. */
[[nodiscard]] static bool lay_out_tile(wr_texture_builder *textures, const wr_element *element,
                                       texture_constraints constraints, wr_texel_size *size) {
    wr_element variant = {element->style, wr_get_variant_seed(textures, element->seed), 0};
    const wr_pattern_key key = {{(uintptr_t)element->style, variant.seed}};
    uint32_t pattern_index = wr_find_cached_pattern(textures, &key);
    if (pattern_index == WR_NO_PATTERN) {
        if (!build_tile_pattern(textures, &variant, &key, &pattern_index)) {
            return false;
        }
    }
    const wr_pattern *pattern = &textures->builder->scene->patterns.items[pattern_index];
    wr_texel_size declared_size = get_declared_size(element, constraints.available);
    wr_patch patch = {
        0, 0, declared_size.along[0] ? declared_size.along[0] : (int32_t)pattern->width,
        declared_size.along[1] ? declared_size.along[1] : (int32_t)pattern->height, pattern_index};
    return append_patch(textures, patch, constraints, size);
}

/* Appends the patch of a colour, image or `pixels`. If the `texture` of `element` names another
 * element, lays out that one instead. */
[[nodiscard]] static bool lay_out_plain(wr_texture_builder *textures, const wr_element *element,
                                        texture_constraints constraints, wr_texel_size *size) {
    wr_element texture;
    wr_texel_size declared_size = get_declared_size(element, constraints.available);
    bool is_solid = wr_get_scene_capabilities(element)->is_solid;
    if (wr_make_child(element, WR_P_TEXTURE, 0, element->seed, NULL, &texture)) {
        texture.seed = WR_DERIVE_NAMED_SEED(element->seed, "texture");
        if (!constraints.must_fill && declared_size.along[0] > 0 && declared_size.along[1] > 0) {
            constraints = (texture_constraints){declared_size, true, constraints.side};
        }
        return lay_out_texture(textures, &texture, constraints, size);
    }
    if (constraints.must_fill &&
        (is_solid || declared_size.along[0] == 0 || declared_size.along[1] == 0)) {
        declared_size = constraints.available;
    }
    wr_patch patch;
    return wr_make_plain_patch(textures, element, declared_size, &patch) &&
           append_patch(textures, patch, constraints, size);
}

[[nodiscard]] static bool lay_out_texture(wr_texture_builder *textures, const wr_element *element,
                                          texture_constraints constraints, wr_texel_size *size) {
    if (!wr_enter_scene_element(textures->builder, element)) {
        return false;
    }
    wr_arena_mark mark = wr_arena_get_mark(textures->builder->workspace.arena);
    wr_texture_layout layout = wr_get_scene_capabilities(element)->texture_layout;
    bool ok = layout == WR_TEXTURE_PLAIN  ? lay_out_plain(textures, element, constraints, size)
              : layout == WR_TEXTURE_TILE ? lay_out_tile(textures, element, constraints, size)
                                          : lay_out_strip(textures, element, constraints, size);
    wr_arena_rewind(textures->builder->workspace.arena, mark);
    return wr_leave_scene_element(textures->builder, ok);
}

bool wr_build_surface(wr_texture_builder *textures, const wr_element *element, uint32_t side,
                      wr_texel_size size, wr_surface *surface) {
    wr_scene *scene = textures->builder->scene;
    size_t first = scene->patches.count;
    wr_texel_size used_size;
    if (!lay_out_texture(textures, element, (texture_constraints){size, true, side}, &used_size)) {
        return false;
    }
    *surface = (wr_surface){.base_pattern = WR_NO_PATTERN, .first_patch = (uint32_t)first};
    if (scene->patches.count > first) {
        wr_patch last = scene->patches.items[scene->patches.count - 1];
        if (last.x == 0 && last.y == 0 && last.width >= size.along[0] &&
            last.height >= size.along[1]) {
            surface->base_pattern = last.pattern;
            scene->patches.count--;
        }
    }
    surface->patch_count = (uint32_t)(scene->patches.count - first);
    return true;
}

bool wr_build_sprite_pattern(wr_texture_builder *textures, const wr_element *element, wr_seed seed,
                             uint32_t *pattern) {
    wr_scene *scene = textures->builder->scene;
    texture_part part = {.seed = seed};
    bool is_null = false;
    *pattern = WR_NO_PATTERN;
    if (!lay_out_item(textures, element, WR_P_POINTS_TEXTURE, 0,
                      (texture_constraints){{{WR_TEXTURE_CELL_SIDE, WR_TEXTURE_CELL_SIDE}}}, &part,
                      &is_null)) {
        return false;
    }
    if (part.end_patch == part.first_patch) {
        return true;
    }
    uint32_t top = scene->patches.items[part.first_patch].pattern;
    if (part.end_patch == part.first_patch + 1 &&
        (int32_t)scene->patterns.items[top].width == part.size.along[0] &&
        (int32_t)scene->patterns.items[top].height == part.size.along[1]) {
        scene->patches.count--;
        *pattern = top;
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(textures->builder->workspace.arena);
    bool ok = flatten_patches(textures, element, NULL, part.first_patch, part.size, pattern);
    wr_arena_rewind(textures->builder->workspace.arena, mark);
    return ok;
}
