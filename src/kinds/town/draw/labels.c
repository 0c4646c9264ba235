/* Places labels greedily, landmarks first. Each takes its first candidate position that is on
 * the land and overlaps no earlier label, or is omitted. */
#include <string.h>

#include "base/number.h"
#include "geometry/measure.h"
#include "kinds/town/draw/town.h"
#include "kinds/town/segments.h"
#include "render/font.h"

constexpr int MAX_LABELS = 1000;
constexpr int MAX_MARKERS = 999;
constexpr size_t MAX_RESERVED_BUILDINGS = 250;
constexpr double MIN_MARKER_RADIUS = 4;
constexpr double MARKERS_PER_SIDE = 48; /* The ratio of the map's longer side to their diameter. */

/* The area that a label covers: the points within `radius` of `spine`. */
typedef struct capsule {
    wr_segment spine;
    double radius;
} capsule;

typedef struct label_placer {
    wr_town_drawing *drawing;
    const wr_theme *theme;
    wr_arena *arena;
    wr_shape land;
    double size; /* The font size of a ward's name. */
    WR_ARRAY(capsule) occupied;
    bool failed;
} label_placer;

static bool do_capsules_overlap(capsule a, capsule b) {
    double distance = a.radius + b.radius;
    return wr_do_boxes_intersect(wr_inflate_box(wr_get_segment_bounds(a.spine), distance),
                                 wr_get_segment_bounds(b.spine)) &&
           wr_are_segments_near(a.spine, b.spine, distance);
}

static bool is_inside_by_margin(const wr_shape *shape, wr_point point, double margin) {
    return wr_shape_contains(shape, point) &&
           wr_find_nearest_outline_point(shape, point).distance >= margin;
}

/* Excludes `area` from later labels. Sets `placer->failed` if out of memory. */
static void reserve_area(label_placer *placer, capsule area) {
    placer->failed |= !WR_PUSH(placer->arena, &placer->occupied, area);
}

/* Returns whether `area` is on the map and overlaps nothing that is placed. */
static bool is_area_free(const label_placer *placer, capsule area) {
    bool is_free = true;
    for (size_t i = 0; is_free && i < placer->occupied.count; i++) {
        is_free = !do_capsules_overlap(area, placer->occupied.items[i]);
    }
    return is_free && is_inside_by_margin(&placer->land, area.spine.from, area.radius) &&
           is_inside_by_margin(&placer->land, area.spine.to, area.radius);
}

/* Places `label` centred on `middle` along the unit vector `along`, if it stays inside
 * `container` and overlaps nothing. Returns whether it was placed. */
static bool try_place_label(label_placer *placer, warren_text_mark label, wr_point middle,
                            wr_point along, const wr_shape *container) {
    along = wr_scale_point(along, along.x < 0 ? -1 : 1);
    double half_width = wr_measure_text_width(label.text, strlen(label.text), label.font) / 2;
    double distance = WR_MAX(half_width - 0.4 * label.font.size, 0);
    capsule area = {
        {wr_add_scaled(middle, along, -distance), wr_add_scaled(middle, along, distance)},
        0.75 * label.font.size};
    bool fits = placer->occupied.count < MAX_LABELS &&
                wr_shape_contains(container, area.spine.from) &&
                wr_shape_contains(container, area.spine.to) && is_area_free(placer, area);
    if (fits) {
        label.at =
            wr_add_scaled(middle, wr_rotate_left(along), WR_CAPITAL_HEIGHT * label.font.size / 2);
        label.angle = wr_direction_to_degrees(along);
        reserve_area(placer, area);
        placer->failed |= !WR_PUSH(placer->arena, &placer->drawing->labels, label);
    }
    return fits;
}

/* Returns an unplaced label, bold unless `is_italic`. `size` is relative to that of a ward's
 * name. */
static warren_text_mark make_label(const label_placer *placer, const char *text, double size,
                                   bool is_italic) {
    const warren_color *colors = placer->theme->colors;
    return (warren_text_mark){text,
                              .font = {1.2 * size * placer->size, .is_bold = !is_italic,
                                       .is_italic = is_italic, .spacing = 0.03},
                              .color = colors[WR_INK], .halo = colors[WR_FLOOR]};
}

/* Places `name` below or above the bounds `building`, and excludes those from later labels. */
static void label_landmark(label_placer *placer, const char *name, wr_box building) {
    warren_text_mark label = make_label(placer, name, 0.85, true);
    label.font.is_bold = true;
    wr_point middle = wr_get_box_center(building);
    wr_point horizontal = {1, 0};
    double gap = 0.55 * label.font.size;
    if (!try_place_label(placer, label, (wr_point){middle.x, building.bottom + gap}, horizontal,
                         &placer->land)) {
        try_place_label(placer, label, (wr_point){middle.x, building.top - gap}, horizontal,
                        &placer->land);
    }
    reserve_area(placer, (capsule){{middle, middle}, 0.4 * wr_get_longer_side(building)});
}

/* Places `name` in `ward`, horizontally or else along its long axis, in its middle or a line to
 * either side. Tries up to three sizes. */
static void label_ward(label_placer *placer, const char *name, const wr_shape *ward) {
    wr_point middle = wr_find_inner_point(ward);
    wr_point directions[] = {{1, 0}, wr_get_long_axis(wr_find_oriented_box(ward))};
    bool is_placed = false;
    for (int attempt = 0; !is_placed && attempt < 18; attempt++) {
        int shrink_step = attempt / 6;
        warren_text_mark label = make_label(placer, name, 1 - 0.12 * shrink_step, false);
        wr_point along = directions[attempt / 3 % 2];
        double shift = (const double[]){0, 1.3, -1.3}[attempt % 3] * label.font.size;
        is_placed = try_place_label(
            placer, label, wr_add_scaled(middle, wr_rotate_left(along), shift), along, ward);
    }
}

/* Returns whether `ward` is one block with one lot and a building, whose bounds it then stores
 * in `*bounds`. */
static bool find_landmark(const warren_map *map, uint32_t ward, wr_box *bounds) {
    constexpr int BUILDING_DEPTH = 3;
    const wr_region *region = &map->tree.items[ward];
    int depth = 0;
    for (; region->child_count == 1 && depth <= BUILDING_DEPTH; depth++) {
        region = &map->tree.items[region->first_child];
    }
    *bounds = wr_get_region_shape(region).box;
    return depth == BUILDING_DEPTH && region->child_count == 0;
}

/* Labels the named wards that are landmarks if `is_landmark_pass`, and otherwise the rest. */
static void label_wards(label_placer *placer, bool is_landmark_pass) {
    const wr_town *town = placer->drawing->town;
    for (size_t i = 0; i < town->parcels.count && placer->occupied.count < MAX_LABELS; i++) {
        const wr_parcel *ward = &town->parcels.items[i];
        wr_box building;
        if (!ward->name ||
            find_landmark(placer->drawing->map, ward->region, &building) != is_landmark_pass) {
            continue;
        }
        wr_shape shape = wr_get_town_shape(placer->drawing->map, ward->region);
        if (is_landmark_pass) {
            label_landmark(placer, ward->name, building);
        } else {
            label_ward(placer, ward->name, &shape);
        }
    }
}

/* Places `label` along the first nearly straight part of `path` from its outer end,
 * `lateral_offset` above the centre line or else below it. */
static void label_path(label_placer *placer, const wr_town_path *path, warren_text_mark label,
                       double lateral_offset) {
    constexpr int MAX_CANDIDATES = 60;
    wr_point center = wr_get_box_center(placer->land.box);
    const wr_point *points = path->points;
    uint32_t last = path->count - 1;
    bool from_end =
        wr_get_squared_distance(points[last], center) > wr_get_squared_distance(points[0], center);
    double length = wr_measure_text_width(label.text, strlen(label.text), label.font);
    for (uint32_t first = 1; first < last && first < MAX_CANDIDATES; first++) {
        wr_segment chord = {points[from_end ? last - first : first]};
        uint32_t end = first;
        do {
            end++;
            chord.to = points[from_end ? last - end : end];
        } while (end < last && end < first + MAX_CANDIDATES &&
                 wr_get_segment_length(chord) < length);
        wr_point along = wr_get_segment_direction(chord);
        along = wr_scale_point(along, along.x < 0 ? -1 : 1);
        wr_range bulge = {0, 0};
        for (uint32_t i = first; i < end; i++) {
            double offset =
                wr_cross(wr_subtract_points(points[from_end ? last - i : i], chord.from), along);
            bulge = (wr_range){WR_MIN(bulge.low, offset), WR_MAX(bulge.high, offset)};
        }
        bool is_straight = wr_get_segment_length(chord) >= length &&
                           bulge.high - bulge.low < 0.6 * label.font.size;
        const double lifts[] = {lateral_offset > 0 ? bulge.high + lateral_offset
                                                   : (bulge.low + bulge.high) / 2,
                                bulge.low - lateral_offset};
        for (int side = 0; is_straight && side < 1 + (lateral_offset > 0); side++) {
            wr_point middle =
                wr_add_scaled(wr_get_segment_midpoint(chord), wr_rotate_left(along), -lifts[side]);
            if (try_place_label(placer, label, middle, along, &placer->land)) {
                return;
            }
        }
    }
}

/* Places the name of the sea in the widest stretch of open water that has room for it. */
static void label_sea(label_placer *placer) {
    constexpr int GRID_SIDE = 7;
    const wr_town *town = placer->drawing->town;
    warren_text_mark label = make_label(placer, town->sea_name, 1.25, true);
    label.font.spacing = 0.16;
    label.halo = 0;
    wr_sort_entry order[GRID_SIDE * GRID_SIDE];
    wr_point points[GRID_SIDE * GRID_SIDE];
    uint32_t count = 0;
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        int row = i / GRID_SIDE;
        wr_box box = town->sea.box;
        points[count] = (wr_point){wr_lerp(box.left, box.right, (i % GRID_SIDE + 0.5) / GRID_SIDE),
                                   wr_lerp(box.top, box.bottom, (row + 0.5) / GRID_SIDE)};
        if (wr_shape_contains(&town->sea, points[count])) {
            double clearance = wr_find_nearest_outline_point(&town->sea, points[count]).distance;
            order[count] = (wr_sort_entry){wr_double_to_sort_key(-clearance), count};
            count++;
        }
    }
    placer->failed |= !wr_sort_entries(order, count, placer->arena);
    double half_width = wr_measure_text_width(label.text, strlen(label.text), label.font) / 2;
    for (uint32_t i = 0; i < 2 * count; i++) {
        wr_point middle = points[order[i % count].index];
        wr_point along = i < count ? (wr_point){1, 0} : (wr_point){0, -1};
        bool is_afloat = true;
        for (int step = -2; is_afloat && step <= 2; step++) {
            is_afloat = is_inside_by_margin(
                &town->sea, wr_add_scaled(middle, along, step * half_width / 2), label.font.size);
        }
        if (is_afloat && try_place_label(placer, label, middle, along, &town->sea)) {
            return;
        }
    }
}

/* Keeps labels off the points of interest, the piers and the ships. */
static void reserve_features(label_placer *placer) {
    const wr_town *town = placer->drawing->town;
    for (size_t i = 0; i < town->pois.count && i < MAX_MARKERS; i++) {
        wr_point point = town->pois.items[i].point;
        reserve_area(placer, (capsule){{point, point}, 0.15 * placer->size});
    }
    const wr_town_paths *lists[] = {&town->piers, &town->ships};
    for (size_t list = 0; list < WR_COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count && i < MAX_MARKERS; i++) {
            const wr_town_path *path = &lists[list]->items[i];
            reserve_area(placer, (capsule){{path->points[0], path->points[1]}, path->width / 2});
        }
    }
}

/* Returns the nearest free disc around `target` that leaves the bounds `building` in view, or if
 * none is free the one above it. */
static wr_town_circle find_marker_disc(const label_placer *placer, wr_point target,
                                       wr_box building) {
    constexpr int RING_COUNT = 5;
    static const double headings[] = {-90, -50, -130, 0, 180, 50, 130, 90};
    /* Unlike a name, a number grows with the map, so that it is readable on one page. */
    double radius = wr_get_longer_side(placer->land.box) / MARKERS_PER_SIDE / 2;
    wr_town_circle disc = {target, WR_MAX(radius, MIN_MARKER_RADIUS)};
    double min_distance =
        disc.radius + WR_MAX(0.8 * disc.radius, 0.45 * wr_get_longer_side(building));
    for (int ring = 0; ring < RING_COUNT; ring++) {
        for (size_t i = 0; i < WR_COUNT_OF(headings); i++) {
            disc.center = wr_add_scaled(target, wr_degrees_to_direction(headings[i]),
                                        min_distance + 0.8 * ring * disc.radius);
            if (is_area_free(placer, (capsule){{disc.center, disc.center}, 1.05 * disc.radius})) {
                return disc;
            }
        }
    }
    return (wr_town_circle){wr_add_points(target, (wr_point){0, -min_distance}), disc.radius};
}

/* Places the number of each point of interest beside its building. */
static void place_markers(label_placer *placer) {
    wr_town_drawing *drawing = placer->drawing;
    for (size_t i = 0; !placer->failed && i < drawing->town->pois.count && i < MAX_MARKERS; i++) {
        const wr_poi *poi = &drawing->town->pois.items[i];
        uint32_t region = drawing->town->buildings.items[poi->building].region;
        wr_box building = wr_get_town_shape(drawing->map, region).box;
        wr_number_buffer number = wr_format_number((double)i + 1);
        wr_poi_marker marker = {find_marker_disc(placer, poi->point, building), poi->point,
                                wr_copy_text(placer->arena, number.text, strlen(number.text))};
        reserve_area(placer,
                     (capsule){{marker.disc.center, marker.disc.center}, marker.disc.radius});
        placer->failed |= !marker.text || !WR_PUSH(placer->arena, &drawing->markers, marker);
    }
}

/* Returns whether `area` covers part of a building. */
static bool covers_building(const wr_town_drawing *drawing, wr_box area) {
    const wr_town *town = drawing->town;
    bool is_found = false;
    for (size_t i = 0; !is_found && i < town->buildings.count; i++) {
        is_found = wr_do_boxes_intersect(
            area, wr_get_town_shape(drawing->map, town->buildings.items[i].region).box);
    }
    return is_found;
}

/* Returns whether a point of `path` is in `area`. */
static bool has_point_in(const wr_point *path, uint32_t count, wr_box area) {
    bool is_found = false;
    for (uint32_t i = 0; !is_found && i < count; i++) {
        is_found = wr_do_boxes_intersect(area, wr_make_box_around(path[i], 0));
    }
    return is_found;
}

/* Returns whether `area` covers part of a main street, of the river or of a shore. */
static bool covers_landscape(const wr_town *town, wr_box area) {
    bool is_found = has_point_in(town->river.points, town->river.count, area);
    for (size_t i = 0; !is_found && i < town->streets.count; i++) {
        const wr_town_path *street = &town->streets.items[i];
        is_found = street->name && has_point_in(street->points, street->count, area);
    }
    const wr_polygon *sea = town->sea.polygon;
    for (uint32_t i = 0; !is_found && sea && i < sea->ring_count; i++) {
        is_found = has_point_in(sea->rings[i].points, sea->rings[i].count, area);
    }
    return is_found;
}

/* Places the compass in the first corner of the map where it hides nothing, or else in the first
 * where it hides no building, if there is one. */
static void place_compass(label_placer *placer) {
    double radius = 3.4 * placer->size;
    wr_shape inner = {.box = wr_inflate_box(placer->land.box, -1.4 * radius)};
    wr_box_outline storage;
    const wr_point *corners = wr_get_outline(&inner, &storage)->rings->points;
    for (int attempt = 0; !wr_shape_is_empty(&inner) && attempt < 8; attempt++) {
        wr_point center = corners[attempt % 4];
        wr_box covered = wr_make_box_around(center, radius);
        if ((attempt >= 4 || !covers_landscape(placer->drawing->town, covered)) &&
            !covers_building(placer->drawing, covered)) {
            placer->drawing->compass = (wr_town_circle){center, radius};
            reserve_area(placer, (capsule){{center, center}, radius});
            return;
        }
    }
}

/* Keeps later labels off the buildings of a village, in which each one matters. */
static void reserve_village_buildings(label_placer *placer) {
    const wr_town *town = placer->drawing->town;
    for (size_t i = 0; town->buildings.count <= MAX_RESERVED_BUILDINGS && i < town->buildings.count;
         i++) {
        wr_box box = wr_get_town_shape(placer->drawing->map, town->buildings.items[i].region).box;
        wr_point center = wr_get_box_center(box);
        reserve_area(placer, (capsule){{center, center}, 0.4 * wr_get_shorter_side(box)});
    }
}

bool wr_place_town_labels(wr_town_drawing *drawing, const wr_theme *theme, wr_arena *arena) {
    const wr_town *town = drawing->town;
    label_placer placer = {drawing, theme, arena, wr_get_town_shape(drawing->map, 0)};
    placer.size = wr_clamp(wr_get_longer_side(placer.land.box) / 90, 5.5, 17);
    place_compass(&placer);
    reserve_features(&placer);
    label_wards(&placer, true);
    label_wards(&placer, false);
    place_markers(&placer);
    if (town->sea_name) {
        label_sea(&placer);
    }
    reserve_village_buildings(&placer);
    if (town->river.name && town->river.count > 0) {
        warren_text_mark label = make_label(&placer, town->river.name, 1, true);
        label.font.spacing = 0.12;
        label.halo = theme->colors[WR_WATER];
        label_path(&placer, &town->river, label, 0);
    }
    for (size_t i = 0; i < town->streets.count; i++) {
        const wr_town_path *street = &town->streets.items[i];
        if (street->name) {
            label_path(&placer, street, make_label(&placer, street->name, 0.85, true),
                       street->width / 2 + 0.7 * placer.size);
        }
    }
    return !placer.failed;
}
