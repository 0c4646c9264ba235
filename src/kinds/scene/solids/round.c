/* The round solids: the cylinder, the cone and the dome. Each is a surface of revolution about a
 * vertical axis. */
#include "kinds/scene/solids/solid.h"

/* The budget units for each point of the base or of the profile. */
static constexpr int POINT_COST = 10;

/* A horizontal cross-section of the solid. */
typedef struct profile_ring {
    double radius; /* As a fraction of the base's radius. */
    double height;
    double texel; /* The vertical texture coordinate: the distance up the surface. */
} profile_ring;

/* The polygon that approximates the ellipse at the bottom of the solid. */
typedef struct revolution_base {
    wr_solid *solid;
    wr_ring outline;
    wr_point center;
    double perimeter;
} revolution_base;

/* Initializes `*base` with as many edges as the property `sides` gives, inscribed in the lot's
 * bounding box plus the overhang. */
[[nodiscard]] static bool init_base(wr_solid *solid, wr_property sides, revolution_base *base) {
    const wr_local_frame *frame = solid->frame;
    uint32_t count = (uint32_t)WR_MAX(wr_get_integer(&frame->element, sides), 3);
    wr_point *points = WR_NEW(solid->builder->workspace.arena, wr_point, count);
    if (!points ||
        !wr_consume_budget(solid->builder->layout, &frame->element, POINT_COST * (int64_t)count)) {
        return false;
    }
    *base = (revolution_base){solid, {points, count, false}, wr_get_box_center(frame->lot.box), 0};
    wr_box bounds = wr_inflate_box(frame->lot.box, wr_get_overhang(solid));
    for (uint32_t i = 0; i < count; i++) {
        wr_point direction = wr_degrees_to_direction(360.0 * i / count);
        points[i] = (wr_point){base->center.x + direction.x * wr_get_box_width(bounds) / 2,
                               base->center.y + direction.y * wr_get_box_depth(bounds) / 2};
    }
    for (uint32_t i = 0; i < count; i++) {
        base->perimeter += wr_get_distance(points[i], points[(i + 1) % count]);
    }
    return true;
}

/* Returns the vertex of `ring` that corresponds to `base_point`, with `texel` as its horizontal
 * texture coordinate. */
static wr_vertex make_ring_vertex(const revolution_base *base, wr_point base_point, double texel,
                                  const profile_ring *ring) {
    wr_point point = wr_lerp_points(base->center, base_point, ring->radius);
    return (wr_vertex){{point.x, point.y, ring->height}, {texel, ring->texel}};
}

/* Adds the face above `edge` of the base, between the ring `below` and the next. Its texels start
 * at x = `left`. */
[[nodiscard]] static bool add_band(const revolution_base *base, const wr_material *material,
                                   wr_segment edge, double left, const profile_ring *below) {
    const profile_ring *above = below + 1;
    double right = left + wr_get_segment_length(edge);
    wr_vertex corners[] = {make_ring_vertex(base, edge.from, left, below),
                           make_ring_vertex(base, edge.to, right, below),
                           make_ring_vertex(base, edge.to, right, above),
                           make_ring_vertex(base, edge.from, left, above)};
    wr_facet facet;
    if (above->radius == 0) {
        corners[2].texel.x = (left + right) / 2;
    }
    /* No affine map takes a rectangle of texels to a trapezium, so that needs two triangles. */
    bool is_rectangle = above->radius == below->radius;
    wr_facet_init(&facet, corners, is_rectangle ? 4 : 3);
    if (!wr_add_facet(base->solid, material, &facet)) {
        return false;
    }
    corners[1] = corners[0];
    wr_facet_init(&facet, &corners[1], 3);
    return is_rectangle || above->radius == 0 || wr_add_facet(base->solid, material, &facet);
}

/* Adds the faces between consecutive `rings`, textured by `property`. One texture wraps around the
 * solid unless `has-many-walls` is set. */
[[nodiscard]] static bool add_revolved_faces(const revolution_base *base, wr_property property,
                                             const profile_ring *rings, size_t ring_count) {
    bool has_many_walls = wr_get_keyword(&base->solid->frame->element, WR_P_HAS_MANY_WALLS);
    double height = rings[ring_count - 1].texel;
    double left = 0;
    wr_material material;
    for (uint32_t i = 0; i < base->outline.count; i++) {
        wr_segment edge = wr_get_ring_edge(&base->outline, i);
        double length = wr_get_segment_length(edge);
        if ((has_many_walls || i == 0) &&
            !wr_make_material(base->solid, property, i, has_many_walls ? length : base->perimeter,
                              height, &material)) {
            return false;
        }
        for (size_t band = 0; material.exists && band + 1 < ring_count; band++) {
            if (!add_band(base, &material, edge, left, &rings[band])) {
                return false;
            }
        }
        left += has_many_walls ? 0 : length;
    }
    return true;
}

bool wr_add_cylinder(wr_solid *solid) {
    const profile_ring rings[] = {{1, 0, 0}, {1, solid->height, solid->height}};
    revolution_base base;
    if (!init_base(solid, WR_P_SIDES, &base) || !add_revolved_faces(&base, WR_P_WALL, rings, 2)) {
        return false;
    }
    wr_polygon outline = {&base.outline, 1};
    wr_shape top = {wr_get_point_bounds(base.outline.points, base.outline.count), &outline, NULL};
    return wr_add_flat_roof(solid, &top);
}

bool wr_add_cone(wr_solid *solid) {
    double radius = wr_get_box_depth(solid->frame->lot.box) / 2;
    const profile_ring rings[] = {{1, 0, 0}, {0, solid->height, WR_MAX(solid->height, radius)}};
    revolution_base base;
    return init_base(solid, WR_P_SIDES, &base) &&
           add_revolved_faces(&base, wr_select_material_property(solid, WR_P_ROOF, WR_P_WALL),
                              rings, 2);
}

bool wr_add_dome(wr_solid *solid) {
    size_t band_count = (size_t)wr_get_integer(&solid->frame->element, WR_P_HORIZONTAL_SIDES);
    double radius = wr_get_box_depth(solid->frame->lot.box) / 2;
    profile_ring *rings = WR_NEW(solid->builder->workspace.arena, profile_ring, band_count + 1);
    revolution_base base;
    if (!rings ||
        !wr_consume_budget(solid->builder->layout, &solid->frame->element,
                           POINT_COST * (int64_t)band_count) ||
        !init_base(solid, WR_P_VERTICAL_SIDES, &base)) {
        return false;
    }
    rings[0] = (profile_ring){1, 0, 0};
    for (size_t i = 1; i <= band_count; i++) {
        const profile_ring *below = &rings[i - 1];
        wr_point direction = wr_degrees_to_direction(90.0 * (double)i / (double)band_count);
        wr_point outline = {direction.x * radius, direction.y * solid->height};
        double step = wr_get_distance(outline, (wr_point){below->radius * radius, below->height});
        rings[i] = (profile_ring){direction.x, outline.y, below->texel + step};
    }
    return add_revolved_faces(&base, wr_select_material_property(solid, WR_P_ROOF, WR_P_WALL),
                              rings, band_count + 1);
}
