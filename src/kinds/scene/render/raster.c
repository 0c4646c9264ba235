#include "kinds/scene/render/raster.h"

#include "base/assert.h"
#include "kinds/scene/render/sampler.h"

/* Primitives are drawn from the last to the first, and must be this much nearer to replace a pixel.
 * So the later of two coplanar faces wins everywhere, and the ground, which is first, is textured
 * only where it is visible. */
static constexpr float DEPTH_BIAS = 0.03F;

/* Interpolants are clamped to this magnitude before they are converted to float. */
static constexpr double MAX_INTERPOLANT = 1e9;

/* A standing sprite is moved this far towards the viewer. */
static constexpr double STANDING_SPRITE_BIAS = 2;

/* A face is filtered if one pixel spans more texels than this. */
static constexpr double MAX_UNFILTERED_FOOTPRINT = 1.8;

/* A face is edge-on if twice the area of its largest triangle is less than this, in pixels. */
static constexpr double MIN_DOUBLE_AREA = 1e-6;

/* These break the tie where a pixel's centre is exactly between two texels or on an edge. They
 * differ, because otherwise a diagonal would stay tied. */
static constexpr double SAMPLE_BIAS = 0.012;
static constexpr double ROW_SAMPLE_BIAS = 0.003;

void wr_project_face(const wr_camera *camera, const wr_scene *scene, const wr_face *face,
                     wr_facet *facet) {
    wr_facet_init(facet, wr_get_face_corners(scene, face), face->vertex_count);
    for (uint32_t i = 0; i < facet->count; i++) {
        facet->corners[i].at = wr_project_point(camera, facet->corners[i].at);
    }
}

wr_rect wr_project_sprite(const wr_camera *camera, const wr_scene *scene, const wr_sprite *sprite,
                          wr_vector normal, double *depth) {
    const wr_pattern *pattern = &scene->patterns.items[sprite->pattern];
    int32_t width = (int32_t)pattern->width;
    int32_t height = (int32_t)pattern->height;
    wr_vector position = wr_project_point(camera, sprite->position);
    bool is_standing = wr_is_level_normal(normal);
    int32_t left = (int32_t)floor(position.x) - width / 2;
    int32_t low = (int32_t)floor(position.y) - (is_standing ? 0 : height / 2);
    /* The sprite is moved towards the viewer, so that its own face does not occlude it. */
    *depth = position.z - (is_standing ? STANDING_SPRITE_BIAS : WR_MAX(width, height) / 2.0 + 1);
    return (wr_rect){left, low, left + width, low + height};
}

void wr_clear_render_target(const wr_render_target *target) {
    wr_rect window = target->window;
    size_t count = wr_get_target_stride(window) * (size_t)(window.bottom - window.top);
    for (size_t i = 0; i < count; i++) {
        target->depths[i] = INFINITY;
    }
    if (target->faces) {
        memset(target->faces, 0xff, count * sizeof *target->faces);
    }
}

/* Returns `value` as a finite float. */
static float to_float(double value) {
    return (float)WR_MAX(WR_MIN(value, MAX_INTERPOLANT), -MAX_INTERPOLANT);
}

/* Returns the mask of the four pixels from index `pixel` in which `depths` pass the depth test. */
static inline wr_lane_mask find_nearer_pixels(const wr_render_target *target, size_t pixel,
                                              wr_float_lanes depths) {
    return depths < wr_load_floats(&target->depths[pixel]) - DEPTH_BIAS;
}

/* The values of four pixels of a primitive, for each buffer of a target. */
typedef struct fragments {
    wr_float_lanes depths;
    wr_word_lanes colors, faces, solids;
} fragments;

static inline void store_masked_words(uint32_t *words, wr_lane_mask mask, wr_word_lanes values) {
    wr_store_words(words, wr_select_words(mask, values, wr_load_words(words)));
}

/* Writes those of `values` that are opaque and in `mask` to the four pixels from index `pixel`. */
static inline void write_fragments(const wr_render_target *target, size_t pixel, wr_lane_mask mask,
                                   fragments values) {
    mask &= ~(values.colors == 0);
    float *depths = &target->depths[pixel];
    wr_store_floats(depths, wr_select_floats(mask, values.depths, wr_load_floats(depths)));
    if (target->colors) {
        store_masked_words(&target->colors[pixel], mask, values.colors);
        store_masked_words(&target->faces[pixel], mask, values.faces);
        store_masked_words(&target->solids[pixel], mask, values.solids);
    }
}

/* A linear function of a pixel's column and row. */
typedef struct gradient {
    double per_column, per_row, constant;
} gradient;

/* Returns the value of `function` at the centre of the pixel `x`, `y`. */
static double evaluate_gradient(gradient function, int32_t x, int32_t y) {
    return function.per_column * (x + 0.5) + function.per_row * (y + 0.5) + function.constant;
}

/* The interpolants of the face that is being rasterized. */
typedef struct raster_state {
    const wr_render_target *target;
    uint32_t face, solid;
    gradient depth, u, v;

    /* On a foreshortened face a pixel spans several texels, and single samples would alias. The
     * pixel is then the mean of two samples, this far to either side of its centre. */
    wr_point sample_offset;
} raster_state;

/* Returns the linear function of x and y whose value at each of `a`, `b` and `c` is its z. */
static gradient fit_gradient(wr_vector a, wr_vector b, wr_vector c) {
    wr_vector normal = wr_vector_cross(wr_subtract_vectors(b, a), wr_subtract_vectors(c, a));
    double per_column = -normal.x / normal.z;
    double per_row = -normal.y / normal.z;
    return (gradient){per_column, per_row, a.z - per_column * a.x - per_row * a.y};
}

/* Sets the interpolants of `state` from the largest triangle of the fan of `facet`. Returns false
 * if the facet is edge-on. */
[[nodiscard]] static bool compute_gradients(const wr_facet *facet, raster_state *state) {
    const wr_vertex *a = &facet->corners[0];
    const wr_vertex *b = a + 1;
    double max_area = 0;
    for (const wr_vertex *next = a + 1; next + 1 < a + facet->count; next++) {
        wr_vector side = wr_subtract_vectors(next->at, a->at);
        double area = fabs(wr_vector_cross(side, wr_subtract_vectors(next[1].at, a->at)).z);
        if (area > max_area) {
            max_area = area;
            b = next;
        }
    }
    if (max_area < MIN_DOUBLE_AREA) {
        return false;
    }
    const wr_vertex *c = b + 1;
    state->depth = fit_gradient(a->at, b->at, c->at);
    state->u = fit_gradient((wr_vector){a->at.x, a->at.y, a->texel.x},
                            (wr_vector){b->at.x, b->at.y, b->texel.x},
                            (wr_vector){c->at.x, c->at.y, c->texel.x});
    state->v = fit_gradient((wr_vector){a->at.x, a->at.y, a->texel.y},
                            (wr_vector){b->at.x, b->at.y, b->texel.y},
                            (wr_vector){c->at.x, c->at.y, c->texel.y});
    wr_point per_column = {state->u.per_column, state->v.per_column};
    wr_point per_row = {state->u.per_row, state->v.per_row};
    wr_point footprint =
        wr_dot(per_column, per_column) > wr_dot(per_row, per_row) ? per_column : per_row;
    if (wr_dot(footprint, footprint) > MAX_UNFILTERED_FOOTPRINT * MAX_UNFILTERED_FOOTPRINT) {
        state->sample_offset = wr_scale_point(footprint, 0.25);
    }
    return true;
}

/* The pixels whose centres are inside a convex polygon. */
typedef struct span_list {
    int32_t first_row, end_row;
    /* For each row of the target, the first pixels past the downward edge and the upward edge. */
    int32_t ends[WR_MAX_TARGET_ROW_COUNT][2];
} span_list;

/* Fills `*spans` with the part of the projected `facet` within `window`. An edge is measured from
 * its lower end, so that two faces that share it agree on every row. */
static void scan_facet(const wr_facet *facet, wr_rect window, span_list *spans) {
    WR_ASSERT(window.bottom - window.top <= WR_MAX_TARGET_ROW_COUNT);
    int32_t rows[WR_MAX_FACET_CORNER_COUNT];
    int32_t first_row = window.bottom, end_row = window.top;
    for (uint32_t i = 0; i < facet->count; i++) {
        rows[i] =
            wr_round_within(facet->corners[i].at.y - ROW_SAMPLE_BIAS, window.top, window.bottom);
        first_row = WR_MIN(first_row, rows[i]);
        end_row = WR_MAX(end_row, rows[i]);
    }
    spans->first_row = first_row;
    spans->end_row = end_row;
    for (uint32_t to = 0, from = facet->count - 1; to < facet->count; from = to++) {
        bool is_upward = rows[from] < rows[to];
        uint32_t lower = is_upward ? from : to, upper = is_upward ? to : from;
        wr_vector low = facet->corners[lower].at, high = facet->corners[upper].at;
        if (rows[lower] < rows[upper]) {
            double slope = (high.x - low.x) / (high.y - low.y);
            for (int32_t y = rows[lower]; y < rows[upper]; y++) {
                double x = low.x + slope * (y + (0.5 + ROW_SAMPLE_BIAS) - low.y);
                spans->ends[y - window.top][is_upward] =
                    wr_round_within(x - SAMPLE_BIAS, window.left, window.right);
            }
        }
    }
}

/* The pixels of one row of a span_list. */
typedef struct span {
    int32_t left, count;
} span;

static span get_span(const span_list *spans, wr_rect window, int32_t y) {
    const int32_t *ends = spans->ends[y - window.top];
    int32_t left = WR_MIN(ends[0], ends[1]);
    return (span){left, WR_MAX(ends[0], ends[1]) - left};
}

/* Lowers the depths of the target to those of the projected `facet`. */
static void fill_depths(const raster_state *state, const wr_facet *facet) {
    const wr_render_target target = *state->target;
    span_list spans;
    scan_facet(facet, target.window, &spans);
    float step = to_float(state->depth.per_column);
    for (int32_t y = spans.first_row; y < spans.end_row; y++) {
        span row = get_span(&spans, target.window, y);
        float first = to_float(evaluate_gradient(state->depth, row.left, y));
        float *depths = &target.depths[wr_get_pixel_index(&target, row.left, y)];
        wr_float_lanes columns = WR_LANE_INDICES;
        for (int32_t i = 0; i < row.count; i += WR_LANE_COUNT, columns += WR_LANE_COUNT) {
            wr_float_lanes old = wr_load_floats(&depths[i]), new = first + step * columns;
            wr_store_floats(&depths[i],
                            wr_select_floats((columns < (float)row.count) & (new < old), new, old));
        }
    }
}

/* Returns the phase in a pattern of `length` texels at which `coordinate` is sampled, if the
 * pattern starts at `anchor`. */
static gradient to_phase_gradient(gradient coordinate, double anchor, uint32_t length) {
    double scale = 1.0 / length;
    return (gradient){coordinate.per_column * scale, coordinate.per_row * scale,
                      (coordinate.constant - anchor + SAMPLE_BIAS) * scale - 0.5};
}

/* Draws the projected `facet` with `pattern`, which starts at the texel `anchor`. */
static void fill_texels(const raster_state *state, const wr_facet *facet, const wr_pattern *pattern,
                        wr_point anchor) {
    const wr_render_target target = *state->target;
    const wr_sampler sampler = wr_make_sampler(pattern);
    span_list spans;
    scan_facet(facet, target.window, &spans);
    wr_point offset = state->sample_offset;
    gradient u = to_phase_gradient(state->u, anchor.x + offset.x, pattern->width);
    gradient v = to_phase_gradient(state->v, anchor.y + offset.y, pattern->height);
    float depth_step = to_float(state->depth.per_column);
    float u_step = wr_wrap_phase(u.per_column), v_step = wr_wrap_phase(v.per_column);
    bool is_filtered = offset.x != 0 || offset.y != 0;
    float u_gap = wr_wrap_phase(2 * offset.x / pattern->width);
    float v_gap = wr_wrap_phase(2 * offset.y / pattern->height);
    fragments values = {.faces = wr_broadcast_word(state->face),
                        .solids = wr_broadcast_word(state->solid)};
    for (int32_t y = spans.first_row; y < spans.end_row; y++) {
        span row = get_span(&spans, target.window, y);
        float first_depth = to_float(evaluate_gradient(state->depth, row.left, y));
        float first_u = wr_wrap_phase(evaluate_gradient(u, row.left, y));
        float first_v = wr_wrap_phase(evaluate_gradient(v, row.left, y));
        size_t pixel = wr_get_pixel_index(&target, row.left, y), end = pixel + (size_t)row.count;
        wr_float_lanes columns = WR_LANE_INDICES;
        for (; pixel < end; pixel += WR_LANE_COUNT, columns += WR_LANE_COUNT) {
            values.depths = first_depth + depth_step * columns;
            wr_lane_mask mask =
                (columns < (float)row.count) & find_nearer_pixels(&target, pixel, values.depths);
            if (!wr_is_any_lane_set(mask)) {
                continue;
            }
            wr_float_lanes us = first_u + u_step * columns, vs = first_v + v_step * columns;
            values.colors = wr_sample_pattern(&sampler, us, vs);
            if (is_filtered) {
                values.colors = wr_average_texels(
                    values.colors, wr_sample_pattern(&sampler, us + u_gap, vs + v_gap));
            }
            write_fragments(&target, pixel, mask, values);
        }
    }
}

/* Draws the part of `facet` under each patch of `surface`. Clips `*facet` to the target's
 * window. */
static void fill_patches(const raster_state *state, const wr_scene *scene,
                         const wr_surface *surface, wr_facet *facet) {
    wr_facet_clip_xy(facet, wr_inflate_box(wr_rect_to_box(state->target->window), 1));
    wr_box texels = wr_get_texel_bounds(facet->corners, facet->count);
    for (uint32_t i = 0; i < surface->patch_count; i++) {
        const wr_patch *patch = &scene->patches.items[surface->first_patch + i];
        if (wr_do_boxes_intersect(texels, wr_get_patch_box(patch))) {
            wr_facet part;
            wr_facet_init(&part, facet->corners, facet->count);
            wr_facet_clip_texels(&part, wr_get_patch_box(patch));
            fill_texels(state, &part, &scene->patterns.items[patch->pattern],
                        (wr_point){patch->x, patch->y});
        }
    }
}

void wr_rasterize_face(const wr_render_target *target, const wr_camera *camera,
                       const wr_scene *scene, uint32_t face_index) {
    WR_ASSERT(face_index < scene->faces.count);
    const wr_face *face = &scene->faces.items[face_index];
    wr_facet facet;
    wr_project_face(camera, scene, face, &facet);
    raster_state state = {.target = target, .face = face_index, .solid = face->region};
    if (!compute_gradients(&facet, &state)) {
        return;
    }
    if (!target->colors && wr_is_surface_opaque(scene, &face->surface)) {
        fill_depths(&state, &facet);
        return;
    }
    if (face->surface.patch_count > 0) {
        fill_patches(&state, scene, &face->surface, &facet);
    }
    if (face->surface.base_pattern != WR_NO_PATTERN) {
        fill_texels(&state, &facet, &scene->patterns.items[face->surface.base_pattern],
                    (wr_point){0, 0});
    }
}

void wr_rasterize_sprite(const wr_render_target *target, const wr_scene *scene,
                         const wr_sprite *sprite, wr_rect screen_rect, double depth) {
    const wr_pattern pattern = scene->patterns.items[sprite->pattern];
    const wr_render_target buffers = *target;
    wr_rect visible = {WR_MAX(screen_rect.left, buffers.window.left),
                       WR_MAX(screen_rect.top, buffers.window.top),
                       WR_MIN(screen_rect.right, buffers.window.right),
                       WR_MIN(screen_rect.bottom, buffers.window.bottom)};
    fragments values = {.depths = wr_broadcast_float(to_float(depth)),
                        .faces = wr_broadcast_word(sprite->face | WR_SPRITE_BIT),
                        .solids = wr_broadcast_word(scene->faces.items[sprite->face].region)};
    size_t stride = wr_get_target_stride(buffers.window);
    for (int32_t x = visible.left; x < visible.right; x += WR_LANE_COUNT) {
        wr_word_lanes columns =
            wr_round_to_words(WR_LANE_INDICES) + (uint32_t)(x - screen_rect.left);
        wr_lane_mask is_inside = columns < (uint32_t)(visible.right - screen_rect.left);
        columns &= (wr_word_lanes)is_inside;
        size_t pixel = wr_get_pixel_index(&buffers, x, visible.top);
        for (int32_t y = visible.top; y < visible.bottom; y++, pixel += stride) {
            values.colors = wr_gather_words(
                &pattern.texels[(size_t)(y - screen_rect.top) * pattern.width], columns);
            write_fragments(&buffers, pixel,
                            is_inside & find_nearer_pixels(&buffers, pixel, values.depths), values);
        }
    }
}
