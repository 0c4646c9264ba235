/* Draws a scene: as its rendered image on a pixel medium, and otherwise as a plan view of the faces
 * that point up, from the lowest to the highest. */
#include "base/arena_hint.h"
#include "base/sort.h"
#include "kinds/partition/ops.h"
#include "kinds/scene/render/image.h"
#include "kinds/scene/render/light.h"
#include "render/drawable.h"

/* The width of an outline, in scene units. */
static constexpr double LINE_WIDTH = 1.0;

/* The fraction of ink in the colour of an outline, in coloured styles. */
static constexpr double LINE_INK_FRACTION = 0.45;

/* A face is visible from above if the z of its unit normal exceeds this. */
static constexpr double MIN_NORMAL_Z = 0.01;

/* Two faces are parallel if the dot product of their unit normals exceeds this. */
static constexpr double MIN_PARALLEL_COSINE = 0.9999;

/* Consecutive coplanar faces of one solid, which share an outline. */
typedef struct face_group {
    uint32_t first_face, end_face;
    warren_color color;
    bool is_vertical; /* A wall of an open solid, which is drawn as a line. */
} face_group;

typedef struct plan_view {
    WR_ARRAY(face_group) groups;
    wr_sort_entry *order; /* The indices of `groups`, from the lowest to the highest. */
} plan_view;

/* Returns the average colour of each face, which is 0 for a face with no texture, or NULL if
 * allocation fails. */
[[nodiscard]] static const warren_color *compute_face_colors(const wr_scene *scene,
                                                             wr_arena *arena) {
    warren_color *colors = WR_NEW(arena, warren_color, scene->faces.count);
    for (size_t i = 0; colors && i < scene->faces.count; i++) {
        wr_surface surface = scene->faces.items[i].surface;
        uint32_t pattern = surface.base_pattern;
        if (pattern == WR_NO_PATTERN && surface.patch_count > 0) {
            pattern = scene->patches.items[surface.first_patch + surface.patch_count - 1].pattern;
        }
        colors[i] = pattern == WR_NO_PATTERN ? 0 : scene->patterns.items[pattern].average;
    }
    /* A face that has only sprites, such as foliage, takes their colour. */
    for (size_t i = 0; colors && i < scene->sprites.count; i++) {
        const wr_sprite *sprite = &scene->sprites.items[i];
        if (!colors[sprite->face] &&
            !wr_is_level_normal(wr_get_face_normal(scene, &scene->faces.items[sprite->face]))) {
            colors[sprite->face] = scene->patterns.items[sprite->pattern].average;
        }
    }
    return colors;
}

/* Returns the index after the run of faces from `first` that belong to one solid and have this
 * `normal`. */
static uint32_t find_group_end(const wr_scene *scene, uint32_t first, wr_vector normal) {
    const wr_face *faces = scene->faces.items;
    uint32_t end = first + 1;
    while (end < scene->faces.count && faces[end].region == faces[first].region &&
           wr_vector_dot(wr_get_face_normal(scene, &faces[end]), normal) > MIN_PARALLEL_COSINE) {
        end++;
    }
    return end;
}

/* Returns the height by which `group` is sorted: the middle of a slope, or the bottom of a wall,
 * which keeps the wall under its roof. */
static double get_sort_height(const wr_scene *scene, const face_group *group) {
    double min_z = INFINITY;
    double max_z = -INFINITY;
    for (uint32_t f = group->first_face; f < group->end_face; f++) {
        const wr_face *face = &scene->faces.items[f];
        for (uint32_t i = 0; i < face->vertex_count; i++) {
            min_z = WR_MIN(min_z, wr_get_face_corners(scene, face)[i].at.z);
            max_z = WR_MAX(max_z, wr_get_face_corners(scene, face)[i].at.z);
        }
    }
    return group->is_vertical ? min_z : (min_z + max_z) / 2;
}

/* Fills `*plan` with the visible face groups of `scene` and their drawing order. Returns false if
 * allocation fails. */
[[nodiscard]] static bool build_plan_view(const wr_scene *scene, wr_arena *arena, plan_view *plan) {
    const warren_color *colors = compute_face_colors(scene, arena);
    bool ok = colors != NULL;
    for (uint32_t first = 0, end = 0; ok && first < scene->faces.count; first = end) {
        const wr_face *face = &scene->faces.items[first];
        wr_vector normal = wr_get_face_normal(scene, face);
        end = find_group_end(scene, first, normal);
        face_group group = {first, end,
                            wr_tint_color(colors[first], wr_compute_tint(WR_DAY, normal, false)),
                            normal.z <= MIN_NORMAL_Z};
        if (colors[first] && (!group.is_vertical || face->is_two_sided)) {
            ok = WR_PUSH(arena, &plan->groups, group);
        }
    }
    plan->order = ok ? WR_NEW(arena, wr_sort_entry, plan->groups.count) : NULL;
    for (uint32_t i = 0; plan->order && i < plan->groups.count; i++) {
        plan->order[i] = (wr_sort_entry){
            wr_double_to_sort_key(get_sort_height(scene, &plan->groups.items[i])), i};
    }
    return plan->order && wr_sort_entries(plan->order, plan->groups.count, arena);
}

/* Draws each face of `group`, seen from above, with `paint`. */
static void draw_face_group(wr_draw_context *context, const wr_scene *scene,
                            const face_group *group, warren_paint paint) {
    wr_set_paint(context, paint);
    for (uint32_t f = group->first_face; f < group->end_face; f++) {
        const wr_face *face = &scene->faces.items[f];
        wr_point points[WR_MAX_FACE_CORNER_COUNT];
        for (uint32_t i = 0; i < face->vertex_count; i++) {
            wr_vector position = wr_get_face_corners(scene, face)[i].at;
            points[i] = (wr_point){position.x, scene->depth - position.y};
        }
        wr_draw_ring(context, points, face->vertex_count);
    }
}

/* The `draw` callback: draws the plan_view in `drawable->state` on the layer "solids". */
[[nodiscard]] static bool draw_plan_view(wr_draw_context *context, const wr_drawable *drawable) {
    const wr_scene *scene = wr_get_scene(drawable->map);
    const plan_view *plan = drawable->state;
    const warren_color *colors = context->theme->colors;
    bool is_colored = context->theme->style != WR_STYLE_PRINT;
    wr_begin_layer(context, "solids");
    for (size_t i = 0; i < plan->groups.count; i++) {
        const face_group *group = &plan->groups.items[plan->order[i].index];
        warren_color fill = is_colored ? group->color : colors[WR_PAPER];
        warren_color line = wr_mix_colors(fill, colors[WR_INK], is_colored ? LINE_INK_FRACTION : 1);
        if (group->is_vertical || group->end_face == group->first_face + 1) {
            draw_face_group(context, scene, group, (warren_paint){fill, line, LINE_WIDTH / 2});
        } else {
            /* The fill covers the inner half of each stroke, which hides the shared edges. */
            draw_face_group(context, scene, group, (warren_paint){0, line, LINE_WIDTH});
            draw_face_group(context, scene, group, (warren_paint){.fill = fill});
        }
    }
    return true;
}

/* The `draw` callback: renders the rows in the window with the wr_scene_renderer in
 * `drawable->state`. */
[[nodiscard]] static bool draw_visible_rows(wr_draw_context *context, const wr_drawable *drawable) {
    warren_image rows = drawable->image;
    uint32_t top = (uint32_t)wr_clamp(context->window.top, 0, rows.height);
    rows.height = (uint32_t)wr_clamp(ceil(context->window.bottom), top, rows.height) - top;
    if (rows.height == 0) {
        return true;
    }
    wr_arena scratch = wr_make_arena(&context->arena.allocator);
    /* The pixels, and the renderer's depths, colours and faces with their border. */
    wr_arena_hint_total_size(&scratch, 4 * sizeof(uint32_t) * (rows.width + 2) * (rows.height + 2));
    uint8_t *pixels = wr_allocate(&scratch, (size_t)rows.width * rows.height, 4);
    bool ok = pixels && wr_render_scene_rows(drawable->state, top, rows.height, pixels, &scratch);
    if (ok) {
        rows.pixels = pixels;
        wr_draw_image(context, &rows, (wr_box){0, top, rows.width, top + rows.height});
    }
    wr_arena_free(&scratch);
    return ok;
}

/* Sets the size of `drawable->image`, and prepares to render its rows on demand. Returns false
 * after an error or an allocation failure. */
[[nodiscard]] static bool defer_drawable_image(wr_drawable *drawable) {
    const wr_scene *scene = wr_get_scene(drawable->map);
    wr_scene_image *image = WR_NEW(drawable->arena, wr_scene_image, 1);
    if (!image || !wr_measure_scene_image(image, scene, drawable->arena, drawable->error)) {
        return false;
    }
    drawable->image = (warren_image){NULL, image->width, image->height};
    drawable->image_background = scene->background;
    drawable->draw = draw_visible_rows;
    drawable->state =
        wr_create_scene_renderer(image, &drawable->task_runner, drawable->arena, drawable->error);
    return drawable->state != NULL;
}

/* Renders the scene into `drawable->image`. Returns false after an error or an allocation
 * failure. */
[[nodiscard]] static bool render_drawable_image(wr_drawable *drawable) {
    wr_arena scratch = wr_make_arena(&drawable->arena->allocator);
    wr_scene_image image;
    uint8_t *pixels = NULL;
    if (wr_measure_scene_image(&image, wr_get_scene(drawable->map), &scratch, drawable->error)) {
        pixels = wr_allocate(drawable->arena, (size_t)image.width * image.height, 4);
        drawable->image = (warren_image){pixels, image.width, image.height};
    }
    bool ok = pixels && wr_render_scene_image(&image, &drawable->task_runner, pixels, &scratch,
                                              drawable->error);
    wr_arena_free(&scratch);
    return ok;
}

bool wr_init_scene_drawable(wr_drawable *drawable) {
    if (drawable->medium == WARREN_MEDIUM_PIXELS) {
        drawable->is_frameless = true;
        drawable->scale = 1;
        return drawable->defers_image ? defer_drawable_image(drawable)
                                      : render_drawable_image(drawable);
    }
    /* A pen plotter cannot hide one solid behind another, so it draws their footprints. */
    if (drawable->theme->style == WR_STYLE_PLOTTER) {
        return wr_init_partition_drawable(drawable);
    }
    const wr_scene *scene = wr_get_scene(drawable->map);
    plan_view *plan = WR_NEW_ZEROED(drawable->arena, plan_view, 1);
    for (size_t i = 0; i < scene->vertices.count; i++) {
        wr_vector position = scene->vertices.items[i].at;
        drawable->box =
            wr_extend_box(drawable->box, (wr_point){position.x, scene->depth - position.y});
    }
    drawable->state = plan;
    drawable->draw = draw_plan_view;
    return plan && build_plan_view(scene, drawable->arena, plan);
}
