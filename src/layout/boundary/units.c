#include "layout/boundary/units.h"

#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "geometry/polygon.h"
#include "layout/boundary/antimeridian.h"
#include "layout/boundary/crs.h"

/* The values of the `coordinates` property, in the order of its keywords. */
typedef enum coordinate_mode {
    COORDINATES_AUTO,
    COORDINATES_DEGREES,
    COORDINATES_PLAIN
} coordinate_mode;

/* An outline with longitudes beyond this on both sides is taken to span the antimeridian. */
constexpr double MIN_ANTIMERIDIAN_LONGITUDE = 170;

constexpr double EQUATOR_RADIUS = 6378137;
constexpr double METERS_PER_FOOT = 0.3048;
constexpr double METERS_PER_SURVEY_FOOT = 1200.0 / 3937;

/* Returns whether `box` can be a range of longitude and latitude. */
static bool is_valid_in_degrees(wr_box box) {
    return box.left >= -360 && box.right <= 360 && wr_get_box_width(box) <= 360 && box.top >= -90 &&
           box.bottom <= 90;
}

/* Returns whether points with the bounds `box` are geographic. GeoJSON specifies degrees, but
 * hand-drawn shapes also use it. Those surround the origin, which is at sea, or have only non-
 * negative integers. */
static bool is_probably_in_degrees(const wr_source_outline *outline, wr_box box) {
    bool has_only_integers = box.left >= 0 && box.top >= 0;
    for (size_t i = 0; has_only_integers && i < outline->points.count; i++) {
        wr_point point = outline->points.items[i];
        has_only_integers = point.x == floor(point.x) && point.y == floor(point.y);
    }
    bool spans_antimeridian =
        box.left <= -MIN_ANTIMERIDIAN_LONGITUDE && box.right >= MIN_ANTIMERIDIAN_LONGITUDE;
    return is_valid_in_degrees(box) && box.right <= 190 && !has_only_integers &&
           (spans_antimeridian || !wr_do_boxes_intersect(box, (wr_box){0, 0, 0, 0}));
}

/* Returns the meters in a degree of longitude (x) and of latitude (y) at `latitude`, on the WGS
 * 84 ellipsoid. */
static wr_point get_meters_per_degree(double latitude) {
    const double eccentricity_squared = 6.69437999014e-3;
    wr_point normal = wr_degrees_to_direction(latitude);
    double curvature_term = 1 - eccentricity_squared * normal.y * normal.y;
    double parallel_scale = EQUATOR_RADIUS / sqrt(curvature_term) * WR_PI / 180;
    return (wr_point){parallel_scale * normal.x,
                      parallel_scale * (1 - eccentricity_squared) / curvature_term};
}

/* Returns the meters on the ground per Web Mercator unit at `northing`: the cosine of the latitude,
 * which is 1 / cosh(northing / radius). The series replaces libm's cosh, which is not reproducible.
 */
static double get_web_mercator_scale(double northing) {
    constexpr int TERM_COUNT = 16;
    double t = wr_clamp(northing / EQUATOR_RADIUS, -WR_PI, WR_PI);
    double term = 1;
    double sum = 1;
    for (int n = 1; n < TERM_COUNT; n++) {
        term *= t * t / ((2 * n - 1) * 2 * n);
        sum += term;
    }
    return 1 / sum;
}

/* Returns the map units per `unit` along x and y, at `center`. */
static wr_point get_unit_scale(wr_crs_unit unit, wr_point center) {
    if (unit == WR_CRS_DEGREES) {
        return get_meters_per_degree(center.y);
    }
    double scale = unit == WR_CRS_FEET           ? METERS_PER_FOOT
                   : unit == WR_CRS_SURVEY_FEET  ? METERS_PER_SURVEY_FOOT
                   : unit == WR_CRS_WEB_MERCATOR ? get_web_mercator_scale(center.y)
                                                 : 1;
    return (wr_point){scale, scale};
}

/* Returns the unit that `mode` or else the system `crs`, which may be NULL, states. */
static wr_crs_unit get_stated_unit(coordinate_mode mode, const char *crs) {
    if (mode != COORDINATES_AUTO) {
        return mode == COORDINATES_DEGREES ? WR_CRS_DEGREES : WR_CRS_METERS;
    }
    return crs ? wr_get_crs_unit(crs) : WR_CRS_UNKNOWN;
}

/* Adds a notice that the boundary in `file` was guessed to be in `unit`, and has `size` on the map.
 * Returns false if allocation fails. */
[[nodiscard]] static bool add_guess_notice(warren_map *map, const char *file, wr_crs_unit unit,
                                           wr_point size) {
    bool is_degrees = unit == WR_CRS_DEGREES;
    return wr_add_map_notice(
        map, "%s: read as %s, %s by %s%s; set --coordinates or a \"crs\" to state its units", file,
        is_degrees ? "longitude and latitude" : "plain units",
        wr_format_number(is_degrees ? round(size.x) : size.x).text,
        wr_format_number(is_degrees ? round(size.y) : size.y).text, is_degrees ? " m" : "");
}

bool wr_choose_projection(wr_layout *layout, const wr_element *root, wr_source_outline *outline,
                          wr_projection *projection) {
    const char *file = wr_get_file(root, WR_P_BOUNDARY)->path;
    wr_box box = wr_get_point_bounds(outline->points.items, outline->points.count);
    wr_crs_unit unit =
        get_stated_unit((coordinate_mode)wr_get_keyword(root, WR_P_COORDINATES), outline->crs);
    bool is_guessed = unit == WR_CRS_UNKNOWN;
    if (is_guessed) {
        unit = is_probably_in_degrees(outline, box) ? WR_CRS_DEGREES : WR_CRS_METERS;
    }
    *projection = (wr_projection){};
    if (unit == WR_CRS_DEGREES) {
        if (!is_valid_in_degrees(box)) {
            return wr_fail_in_file(layout->error, file, 0,
                                   "its coordinates are not longitude and latitude, in that order; "
                                   "for other units set 'coordinates' to 'plain'");
        }
        if (!wr_unwrap_longitudes(outline, &layout->temporary, &projection->wraps_longitude)) {
            return false;
        }
        box = wr_get_point_bounds(outline->points.items, outline->points.count);
    }
    if (wr_get_longer_side(box) > WR_MAX_LENGTH) {
        return wr_fail_in_file(layout->error, file, 0,
                               "its extent exceeds the limit of 1000000000");
    }
    wr_point scale = get_unit_scale(unit, wr_get_box_center(box));
    projection->origin = (wr_point){box.left, box.bottom};
    projection->scale = (wr_point){scale.x, -scale.y};
    if (outline->crs &&
        !(projection->crs = wr_copy_text(layout->arena, outline->crs, strlen(outline->crs)))) {
        return false;
    }
    wr_point size = {wr_get_box_width(box) * scale.x, wr_get_box_depth(box) * scale.y};
    return !is_guessed || add_guess_notice(layout->map, file, unit, size);
}
