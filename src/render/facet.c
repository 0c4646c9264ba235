#include "render/facet.h"

#include <string.h>

void wr_facet_init(wr_facet *facet, const wr_vertex *corners, uint32_t count) {
    facet->count = count;
    memcpy(facet->corners, corners, count * sizeof *corners);
}

void wr_facet_init_wall(wr_facet *facet, wr_segment foot, double height, double left) {
    double right = left + wr_get_segment_length(foot);
    const wr_vertex corners[] = {{{foot.from.x, foot.from.y, 0}, {left, 0}},
                                 {{foot.to.x, foot.to.y, 0}, {right, 0}},
                                 {{foot.to.x, foot.to.y, height}, {right, height}},
                                 {{foot.from.x, foot.from.y, height}, {left, height}}};
    wr_facet_init(facet, corners, 4);
}

void wr_facet_raise(wr_facet *facet, double height) {
    for (uint32_t i = 0; i < facet->count; i++) {
        facet->corners[i].at.z += height;
    }
}

static wr_vertex interpolate_vertex(const wr_vertex *from, const wr_vertex *to, double t) {
    return (wr_vertex){wr_add_scaled_vector(from->at, wr_subtract_vectors(to->at, from->at), t),
                       wr_lerp_points(from->texel, to->texel, t)};
}

void wr_facet_clip(wr_facet *facet, wr_plane plane) {
    double values[WR_MAX_FACET_CORNER_COUNT];
    bool is_clipped = false;
    for (uint32_t i = 0; i < facet->count; i++) {
        values[i] = wr_evaluate_plane(&plane, &facet->corners[i]);
        is_clipped |= values[i] < 0;
    }
    if (!is_clipped) {
        return;
    }
    wr_vertex clipped[WR_MAX_FACET_CORNER_COUNT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < facet->count && count + 2 <= WR_MAX_FACET_CORNER_COUNT; i++) {
        uint32_t next = i + 1 < facet->count ? i + 1 : 0;
        if (values[i] >= 0) {
            clipped[count++] = facet->corners[i];
        }
        if (values[i] * values[next] < 0) {
            clipped[count++] = interpolate_vertex(&facet->corners[i], &facet->corners[next],
                                                  values[i] / (values[i] - values[next]));
        }
    }
    wr_facet_init(facet, clipped, count < 3 ? 0 : count);
}

void wr_facet_clip_texels(wr_facet *facet, wr_box box) {
    wr_facet_clip(facet, (wr_plane){.texel = {1, 0}, .constant = -box.left});
    wr_facet_clip(facet, (wr_plane){.texel = {-1, 0}, .constant = box.right});
    wr_facet_clip(facet, (wr_plane){.texel = {0, 1}, .constant = -box.top});
    wr_facet_clip(facet, (wr_plane){.texel = {0, -1}, .constant = box.bottom});
}

void wr_facet_clip_xy(wr_facet *facet, wr_box box) {
    wr_facet_clip(facet, (wr_plane){.at = {1, 0, 0}, .constant = -box.left});
    wr_facet_clip(facet, (wr_plane){.at = {-1, 0, 0}, .constant = box.right});
    wr_facet_clip(facet, (wr_plane){.at = {0, 1, 0}, .constant = -box.top});
    wr_facet_clip(facet, (wr_plane){.at = {0, -1, 0}, .constant = box.bottom});
}

wr_box wr_get_texel_bounds(const wr_vertex *corners, uint32_t count) {
    wr_box box = WR_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        box = wr_extend_box(box, corners[i].texel);
    }
    return box;
}

wr_vector wr_get_area_vector(const wr_vertex *corners, uint32_t count) {
    wr_vector sum = {0};
    for (uint32_t i = 2; i < count; i++) {
        wr_vector first = wr_subtract_vectors(corners[i - 1].at, corners[0].at);
        wr_vector second = wr_subtract_vectors(corners[i].at, corners[0].at);
        sum = wr_add_scaled_vector(sum, wr_vector_cross(first, second), 0.5);
    }
    return sum;
}
