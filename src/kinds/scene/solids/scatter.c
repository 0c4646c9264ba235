/* Scatters sprites over a face. */
#include "kinds/scene/size_bounds.h"
#include "kinds/scene/solids/solid.h"
#include "kinds/scene/textures/texture.h"

/* The budget units for a sprite, apart from its texture. */
static constexpr int SPRITE_COST = 100;

/* The surface area that a sprite accounts for, for each of its texels. A standing sprite hides
 * foreshortened ground, whereas others, such as leaves, must overlap to hide their face. */
static constexpr double STANDING_AREA_PER_TEXEL = 3.0;
static constexpr double CENTERED_AREA_PER_TEXEL = 0.5;

/* Returns a uniformly distributed point of the convex polygon that has these `count` `corners` and
 * this `area`. */
static wr_vector sample_face_point(const wr_vertex *corners, uint32_t count, double area,
                                   wr_seed seed) {
    double target_area = area * wr_random_unit(wr_derive_seed(seed, 0));
    uint32_t last = 2;
    while (last + 1 < count &&
           wr_get_vector_length(wr_get_area_vector(corners, last + 1)) < target_area) {
        last++;
    }
    double first = wr_random_unit(wr_derive_seed(seed, 1));
    double second = wr_random_unit(wr_derive_seed(seed, 2));
    if (first + second > 1) {
        first = 1 - first;
        second = 1 - second;
    }
    wr_vector point = corners[0].at;
    point = wr_add_scaled_vector(point, wr_subtract_vectors(corners[last - 1].at, corners[0].at),
                                 first);
    return wr_add_scaled_vector(point, wr_subtract_vectors(corners[last].at, corners[0].at),
                                second);
}

/* Fails with a budget error at `material` if covering `texel_count` texels provably takes more
 * sprites than the budget allows. */
[[nodiscard]] static bool check_sprite_budget(wr_layout *layout, const wr_element *material,
                                              double texel_count) {
    constexpr int min_cost = SPRITE_COST + WR_TEXTURE_ITEM_COST;
    /* Every sprite has at least one texel. */
    if (wr_can_afford(layout, texel_count, min_cost)) {
        return true;
    }
    double max_area = wr_get_max_sprite_area(layout, material);
    return wr_require_budget(layout, material, floor(texel_count / max_area) * min_cost);
}

bool wr_scatter_sprites(wr_solid *solid, const wr_element *material, double area) {
    wr_layout *layout = solid->builder->layout;
    wr_scene *scene = solid->builder->scene;
    const wr_face *face = &scene->faces.items[scene->faces.count - 1];
    wr_seed stream =
        wr_derive_seed(WR_DERIVE_NAMED_SEED(material->seed, "sprites"), solid->facet_count++);
    double remaining_area = wr_has_value(material, WR_P_POINTS_TEXTURE) *
                            wr_get_number(material, WR_P_POINTS_DENSITY) * area;
    double area_per_texel =
        remaining_area > 0 && wr_is_level_normal(wr_get_face_normal(scene, face))
            ? STANDING_AREA_PER_TEXEL
            : CENTERED_AREA_PER_TEXEL;
    if (remaining_area > 0 &&
        !check_sprite_budget(layout, material, remaining_area / area_per_texel)) {
        return false;
    }
    while (remaining_area > 0) {
        wr_seed seed = wr_advance_seed(&stream);
        wr_sprite sprite = {.face = (uint32_t)scene->faces.count - 1};
        if (!wr_consume_budget(layout, material, SPRITE_COST) ||
            !wr_build_sprite_pattern(solid->builder->textures, material, seed, &sprite.pattern)) {
            return false;
        }
        if (sprite.pattern == WR_NO_PATTERN) {
            remaining_area -= area_per_texel * WR_NULL_SPRITE_AREA;
            continue;
        }
        const wr_pattern *pattern = &scene->patterns.items[sprite.pattern];
        double covered_area = area_per_texel * pattern->width * pattern->height;
        /* The last sprite is added at random, so that many small faces get the right density. */
        if (wr_random_bool(WR_DERIVE_NAMED_SEED(seed, "last"), remaining_area / covered_area)) {
            sprite.position = wr_quantize_vector(
                sample_face_point(wr_get_face_corners(scene, face), face->vertex_count, area,
                                  WR_DERIVE_NAMED_SEED(seed, "place")));
            if (!WR_PUSH(layout->arena, &scene->sprites, sprite)) {
                return false;
            }
        }
        remaining_area -= covered_area;
    }
    return true;
}
