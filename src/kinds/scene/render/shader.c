/* Pixels are shaded four at a time, whatever faces they show. Most faces are a few pixels wide, so
 * a loop over each face's run would often be mispredicted. */
#include "kinds/scene/render/shader.h"

#include "kinds/scene/render/light.h"

/* A pixel is on an outline if a neighbour shows another solid at least this much farther away. */
static constexpr float OUTLINE_DEPTH = 4.0F;
static constexpr wr_tint OUTLINE_TINT = {138, 128, 146};

/* Two faces of a solid meet in a crease if the dot product of their normals is less than this. */
static constexpr double CREASE_COSINE = 0.68;
static constexpr wr_tint CREASE_TINT = {204, 200, 210};

/* To prevent self-shadowing, a point is moved this many cells along its normal, and this far
 * towards the sun, before it is tested. */
static constexpr double SHADOW_NORMAL_BIAS = 0.9;
static constexpr double SHADOW_DEPTH_BIAS = 0.25;

/* The pixels are shaded in tiles of this width. A whole row would cross more of the shadow map than
 * the caches hold. */
static constexpr int32_t TILE_WIDTH = 64;

/* It fills one vector. */
typedef struct wr_face_lighting {
    /* The biases, in shadow map coordinates. The depth is minus infinity if the face cannot receive
     * shadows. */
    float column_bias, row_bias, depth_bias;
    uint32_t tint; /* Packed; in sunlight. */
} face_lighting;

static_assert(sizeof(face_lighting) == sizeof(wr_word_lanes));

/* Returns the lighting of the side of face `face_index` that the viewer sees, and stores its packed
 * tint in shadow in `*shaded_tint`. */
static face_lighting compute_face_lighting(const wr_scene_view *view, const wr_shadow_map *shadows,
                                           size_t face_index, uint32_t *shaded_tint) {
    const wr_scene *scene = view->scene;
    wr_vector normal = view->normals[face_index];
    bool is_drawn = wr_count_rect_pixels(view->screen_rects[face_index]) > 0;
    if (is_drawn && wr_vector_dot(normal, wr_get_viewer_direction(&view->camera)) < 0) {
        normal = wr_subtract_vectors((wr_vector){0}, normal);
    }
    wr_vector bias = wr_project_point(
        &shadows->camera,
        wr_add_scaled_vector((wr_vector){0}, normal, SHADOW_NORMAL_BIAS * shadows->cell_size));
    bool faces_sun = wr_vector_dot(normal, wr_get_sun_direction()) > 0;
    *shaded_tint = wr_pack_tint(wr_compute_tint(scene->daylight, normal, true));
    return (face_lighting){(float)bias.x, (float)bias.y,
                           faces_sun ? (float)(bias.z - SHADOW_DEPTH_BIAS) : -INFINITY,
                           wr_pack_tint(wr_compute_tint(scene->daylight, normal, false))};
}

bool wr_init_shader(wr_shader *shader, const wr_scene_view *view, const wr_shadow_map *shadows,
                    wr_arena *arena) {
    const wr_scene *scene = view->scene;
    face_lighting *lights = WR_NEW(arena, face_lighting, scene->faces.count);
    uint32_t *shaded_tints = WR_NEW(arena, uint32_t, scene->faces.count);
    uint32_t *opaque_masks = WR_NEW(arena, uint32_t, scene->faces.count);
    if (!lights || !shaded_tints || !opaque_masks) {
        return false;
    }
    for (size_t i = 0; i < scene->faces.count; i++) {
        lights[i] = compute_face_lighting(view, shadows, i, &shaded_tints[i]);
        opaque_masks[i] =
            wr_is_surface_opaque(scene, &scene->faces.items[i].surface) ? UINT32_MAX : 0;
    }
    *shader = (wr_shader){view, *shadows, lights, shaded_tints, opaque_masks};
    return true;
}

/* Four consecutive pixels of a band. */
typedef struct pixel_group {
    size_t index;
    wr_float_lanes depths;
    wr_word_lanes faces;
    wr_word_lanes face_indices; /* Without WR_SPRITE_BIT; 0 in a pixel that shows nothing. */
} pixel_group;

/* The face_lighting of each pixel of a group. */
typedef struct group_lighting {
    wr_float_lanes column_biases, row_biases, depth_biases;
    wr_word_lanes tints;
} group_lighting;

static inline group_lighting gather_lighting(const face_lighting *lights, wr_word_lanes indices) {
    wr_word_lanes fields[WR_LANE_COUNT];
    for (int i = 0; i < WR_LANE_COUNT; i++) {
        memcpy(&fields[i], &lights[indices[i]], sizeof *fields);
    }
    wr_transpose_words(fields);
    return (group_lighting){(wr_float_lanes)fields[0], (wr_float_lanes)fields[1],
                            (wr_float_lanes)fields[2], fields[3]};
}

/* Returns the mask of the pixels of `group` whose neighbours, from index `neighbour`, show the same
 * solid. */
static inline wr_lane_mask find_equal_solids(const wr_render_target *band, const pixel_group *group,
                                             size_t neighbour) {
    return wr_load_words(&band->solids[neighbour]) == wr_load_words(&band->solids[group->index]);
}

/* Returns the mask of the pixels of `group` whose neighbours, from index `neighbour`, show the
 * background or another solid well behind them. */
static inline wr_lane_mask find_silhouettes(const wr_render_target *band, const pixel_group *group,
                                            size_t neighbour) {
    wr_float_lanes depths = wr_load_floats(&band->depths[neighbour]);
    return (depths > group->depths + OUTLINE_DEPTH) &
           ((depths == INFINITY) | ~find_equal_solids(band, group, neighbour));
}

/* Returns the mask of the pixels of `group` whose neighbours, from index `neighbour`, show another
 * face of the same solid at a sharp angle. */
static inline wr_lane_mask find_creases(const wr_shader *shader, const wr_render_target *band,
                                        const pixel_group *group, size_t neighbour) {
    wr_word_lanes others = wr_load_words(&band->faces[neighbour]);
    wr_lane_mask is_seam = (others != group->faces) &
                           (((others | group->faces) & WR_SPRITE_BIT) == 0) &
                           find_equal_solids(band, group, neighbour);
    if (!wr_is_any_lane_set(is_seam)) {
        return is_seam;
    }
    const wr_vector *normals = shader->view->normals;
    wr_word_lanes first = group->faces & (wr_word_lanes)is_seam;
    wr_word_lanes second = others & (wr_word_lanes)is_seam;
    wr_lane_mask is_sharp = {0};
    for (int i = 0; i < WR_LANE_COUNT; i++) {
        is_sharp[i] = -(wr_vector_dot(normals[first[i]], normals[second[i]]) < CREASE_COSINE);
    }
    return is_seam & is_sharp;
}

/* Returns the `colors` of `group` darkened on silhouettes and creases, and stores them in `band`.
 */
static inline wr_word_lanes apply_outlines(const wr_shader *shader, const wr_render_target *band,
                                           const pixel_group *group, wr_word_lanes colors) {
    size_t index = group->index, stride = wr_get_target_stride(band->window);
    const uint32_t *faces = &band->faces[index];
    wr_word_lanes differences = (wr_load_words(faces - 1) ^ group->faces) |
                                (wr_load_words(faces + 1) ^ group->faces) |
                                (wr_load_words(faces - stride) ^ group->faces) |
                                (wr_load_words(faces + stride) ^ group->faces);
    if (!wr_is_any_lane_set((wr_lane_mask)differences)) {
        return colors;
    }
    wr_lane_mask is_silhouette = find_silhouettes(band, group, index - 1) |
                                 find_silhouettes(band, group, index + 1) |
                                 find_silhouettes(band, group, index - stride) |
                                 find_silhouettes(band, group, index + stride);
    wr_lane_mask is_outline = is_silhouette | find_creases(shader, band, group, index - 1) |
                              find_creases(shader, band, group, index + stride);
    if (!wr_is_any_lane_set(is_outline)) {
        return colors;
    }
    /* An outline would cover a face that has cutouts. */
    is_outline &= (wr_lane_mask)wr_gather_words(shader->opaque_masks, group->face_indices) |
                  ((group->faces & WR_SPRITE_BIT) != 0);
    wr_word_lanes tints =
        wr_select_words(is_silhouette, wr_broadcast_word(wr_pack_tint(OUTLINE_TINT)),
                        wr_broadcast_word(wr_pack_tint(CREASE_TINT)));
    colors = wr_select_words(is_outline, wr_tint_colors(colors, tints), colors);
    wr_store_words(&band->colors[index], colors);
    return colors;
}

/* One coordinate of the shadow map, as a linear function of the column and depth of a pixel in a
 * row. */
typedef struct shadow_axis {
    float start, per_column, per_depth;
} shadow_axis;

/* The shadow map as one row of the image samples it. The centres of its cells are integers. */
typedef struct shadow_sampler {
    shadow_axis column, row, depth;
    const float *depths;
    uint32_t width, height, stride;
} shadow_sampler;

/* Returns the sampler for row `y` of the image, whose columns count from `left`. */
static shadow_sampler make_shadow_sampler(const wr_shadow_map *shadows, int32_t left, int32_t y) {
    const wr_basis *basis = &shadows->from_image;
    wr_rect window = shadows->target.window;
    wr_vector start =
        wr_subtract_vectors(wr_apply_basis(basis, (wr_vector){left + 0.5, y + 0.5, 0}),
                            (wr_vector){window.left + 0.5, window.top + 0.5, 0});
    return (shadow_sampler){{(float)start.x, (float)basis->column.x, (float)basis->depth.x},
                            {(float)start.y, (float)basis->column.y, (float)basis->depth.y},
                            {(float)start.z, (float)basis->column.z, (float)basis->depth.z},
                            shadows->target.depths,
                            (uint32_t)(window.right - window.left),
                            (uint32_t)(window.bottom - window.top),
                            (uint32_t)wr_get_target_stride(window)};
}

static inline wr_float_lanes evaluate_axis(shadow_axis axis, wr_float_lanes columns,
                                           wr_float_lanes depths) {
    return axis.start + axis.per_depth * depths + axis.per_column * columns;
}

/* Returns the mask of the pixels of `group`, at `columns`, that are in shadow. */
static inline wr_lane_mask find_shadows(const shadow_sampler *sampler, const pixel_group *group,
                                        const group_lighting *lighting, wr_float_lanes columns) {
    wr_word_lanes x = wr_round_to_words(evaluate_axis(sampler->column, columns, group->depths) +
                                        lighting->column_biases);
    wr_word_lanes y = wr_round_to_words(evaluate_axis(sampler->row, columns, group->depths) +
                                        lighting->row_biases);
    wr_lane_mask is_inside = (x < sampler->width) & (y < sampler->height);
    if (!wr_is_any_lane_set(is_inside)) {
        return is_inside;
    }
    wr_word_lanes cells = (y * sampler->stride + x) & (wr_word_lanes)is_inside;
    const float *map = sampler->depths;
    wr_float_lanes nearest = {map[cells[0]], map[cells[1]], map[cells[2]], map[cells[3]]};
    return is_inside & (nearest < evaluate_axis(sampler->depth, columns, group->depths) +
                                      lighting->depth_biases);
}

/* Writes the first `count` of `colors`, at most four, to `pixels` as RGBA bytes. */
static inline void store_colors(uint8_t *pixels, wr_word_lanes colors, size_t count) {
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
        colors = colors >> 24 | (colors >> 8 & 0xff00) | (colors << 8 & 0xff0000) | colors << 24;
    }
    if (count >= WR_LANE_COUNT) {
        memcpy(pixels, &colors, sizeof colors);
    } else {
        memcpy(pixels, &colors, count * sizeof(warren_color));
    }
}

/* Writes `count` pixels of row `y` of `band`, from column `left`, to `pixels`. */
static void shade_span(const wr_shader *shader, const wr_render_target *band, int32_t left,
                       int32_t y, size_t count, uint8_t *pixels) {
    const wr_scene *scene = shader->view->scene;
    const shadow_sampler sampler = make_shadow_sampler(&shader->shadows, left, y);
    size_t first = wr_get_pixel_index(band, left, y);
    wr_float_lanes columns = WR_LANE_INDICES;
    for (size_t x = 0; x < count; x += WR_LANE_COUNT, columns += WR_LANE_COUNT) {
        wr_word_lanes faces = wr_load_words(&band->faces[first + x]);
        wr_lane_mask is_covered = faces != WR_NO_FACE;
        if (!wr_is_any_lane_set(is_covered)) {
            continue;
        }
        const pixel_group group = {first + x, wr_load_floats(&band->depths[first + x]), faces,
                                   faces & ~WR_SPRITE_BIT & (wr_word_lanes)is_covered};
        group_lighting lighting = gather_lighting(shader->lights, group.face_indices);
        wr_lane_mask is_shaded = find_shadows(&sampler, &group, &lighting, columns);
        if (wr_is_any_lane_set(is_shaded)) {
            lighting.tints = wr_select_words(
                is_shaded, wr_gather_words(shader->shaded_tints, group.face_indices),
                lighting.tints);
        }
        wr_word_lanes colors = wr_load_words(&band->colors[first + x]);
        if (scene->has_outlines) {
            colors = apply_outlines(shader, band, &group, colors);
        }
        colors = wr_select_words(is_covered, wr_tint_colors(colors, lighting.tints),
                                 wr_broadcast_word(scene->background));
        store_colors(&pixels[4 * x], colors, count - x);
    }
}

void wr_shade_band(const wr_shader *shader, const wr_render_target *band, uint8_t *pixels,
                   size_t row_size) {
    /* No store to `pixels` can alias these copies. */
    const wr_shader local_shader = *shader;
    const wr_render_target local_band = *band;
    wr_rect inside = {band->window.left + 1, band->window.top + 1, band->window.right - 1,
                      band->window.bottom - 1};
    for (int32_t left = inside.left; left < inside.right; left += TILE_WIDTH) {
        size_t count = (size_t)WR_MIN(inside.right - left, TILE_WIDTH);
        for (int32_t y = inside.top; y < inside.bottom; y++) {
            size_t row = (size_t)(inside.bottom - 1 - y), column = (size_t)(left - inside.left);
            shade_span(&local_shader, &local_band, left, y, count,
                       &pixels[row * row_size + 4 * column]);
        }
    }
}
