/* A town's site: the coast, the river, the main streets and the lines of the walls. Each is a
 * function of the distance or the angle from the centre, so none crosses itself or another of its
 * kind. */
#ifndef WR_KINDS_TOWN_SITE_H
#define WR_KINDS_TOWN_SITE_H

#include "geometry/box_index.h"
#include "geometry/measure.h"
#include "kinds/town/context.h"

/* The most that `main-streets` allows, and the street to the harbour. */
constexpr int WR_MAX_ROADS = 13;

/* In metres. */
constexpr double WR_WALL_CLEARANCE = 6; /* From a wall to the street behind it. Towers fit in it. */
constexpr double WR_SHORE_WIDTH = 5;    /* From the sea to the centre line of a quay. */
constexpr double WR_BEND_WAVELENGTH = 330; /* Of the small bends in the roads and the river. */

/* A main street. Its distance from the centre always increases, and it ends beyond the map. */
typedef struct wr_road {
    wr_polyline path;
    /* The part of `path` before it first leaves the mainland. Its last point is on the edge. */
    wr_polyline inland_path;
    double heading, max_deviation; /* In degrees. */
    const char *name;
} wr_road;

/* The indices of `wr_town_site.wet_ground`. */
enum { WR_RIVER_GROUND, WR_SEA_GROUND, WR_WET_GROUND_COUNT };

typedef struct wr_town_site {
    wr_town_context *context;
    wr_shape land;     /* The outline of the map, including any sea. */
    bool has_boundary; /* `land` comes from a boundary file. */

    /* Set by wr_generate_town_site: */
    wr_point center;
    double radius;               /* The mean distance from `center` to the wall. */
    double clearance;            /* The distance from `center` to the edge of `land`. */
    wr_point harmonic_phases[4]; /* Unit vectors that vary the radius with the angle. */
    double market_radius;        /* 0 if the roads meet at `center`. */
    double street_width;         /* Of the main streets. */
    double river_heading;        /* From `center` towards the river, in degrees. */
    double sea_heading;          /* From `center` towards the sea, in degrees. */
    int sea_side;                /* The sign of `sea_heading` - `river_heading`. */

    wr_polyline shoreline;
    wr_shape mainland; /* `land` without the sea, its shore and its islands. */
    wr_shapes islands; /* Without their shores. */
    const wr_segment *mainland_edges;
    wr_box_index mainland_edge_index;

    wr_polyline quays[2]; /* The centre lines of the streets on the banks; equal indices face. */
    /* The area between the river's quays, and the sea with its shore and islands. */
    wr_shape wet_ground[WR_WET_GROUND_COUNT];

    wr_road roads[WR_MAX_ROADS]; /* By increasing heading. */
    size_t road_count;
    const wr_road *harbor_street; /* The road that ends at the sea, or NULL. */

    wr_shape enclosure;       /* Its outline is the line of the wall, even if none is built. */
    wr_shape inner_enclosure; /* The same for the inner wall; empty if there is none. */
    wr_shape old_town;        /* The largest piece of dry ground in `inner_enclosure`. */
} wr_town_site;

/* Computes the members of `site` that follow `has_boundary`, and the town's river and sea. Returns
 * false after an error. */
[[nodiscard]] bool wr_generate_town_site(wr_town_site *site);

/* The steps of wr_generate_town_site, in order. Each returns false after an error. */
[[nodiscard]] bool wr_generate_coast(wr_town_site *site);
[[nodiscard]] bool wr_generate_river(wr_town_site *site);
[[nodiscard]] bool wr_generate_roads(wr_town_site *site);
[[nodiscard]] bool wr_trace_enclosures(wr_town_site *site);

/* Returns whether `point` is inside `site->mainland`. */
bool wr_is_on_mainland(const wr_town_site *site, wr_point point);

/* Returns where the ray along `path`, which starts on the mainland, leaves it. The distance is
 * INFINITY if no edge of the mainland is near `path`. */
wr_hit wr_find_mainland_exit(const wr_town_site *site, wr_segment path);

/* Returns whether `point` is inside `shape`, which may be empty, or within `distance` of it. */
bool wr_is_near_shape(const wr_shape *shape, wr_point point, double distance);

/* Returns whether the centre line of a main street passes within `distance` of `point`. */
bool wr_is_near_road(const wr_town_site *site, wr_point point, double distance);

/* Returns the polar angle, in degrees, of road `index` at `distance` from the centre. */
double wr_get_road_angle(const wr_town_site *site, size_t index, double distance);

/* Returns the length of a segment of a village's street at `point`. Each has a plot on each side.
 */
double wr_sample_plot_width(const wr_town_site *site, wr_seed seed, wr_point point);

/* Returns the distance from the centre to the wall along the unit vector `direction`. */
double wr_get_wall_radius(const wr_town_site *site, wr_point direction);

/* Returns a distance from the centre that is off the map in every direction. */
double wr_get_outer_radius(const wr_town_site *site);

/* Returns the distance of `point` from the centre, in units where the wall is at 1. */
double wr_get_radial_position(const wr_town_site *site, wr_point point);

/* Returns the factor, at most 1, by which a small town scales its features. */
static inline double wr_get_feature_scale(const wr_town_site *site) {
    constexpr double REFERENCE_RADIUS = 280;
    constexpr double MIN_VILLAGE_SCALE = 0.6;
    return wr_clamp(site->radius / REFERENCE_RADIUS,
                    MIN_VILLAGE_SCALE * site->context->settlement.is_village, 1);
}

/* Returns the length that the bends of the river and the coast are proportional to. */
static inline double wr_get_water_scale(const wr_town_site *site) {
    return WR_MIN(site->radius, 1.2 * site->clearance);
}

/* Returns the parameter of `drift()` at `point`: 0 at the centre, and 1 from half a radius outside
 * the wall. */
static inline double wr_get_town_drift(const wr_town_site *site, wr_point point) {
    constexpr double FULL_DRIFT_POSITION = 1.5;
    return wr_clamp(wr_get_radial_position(site, point) / FULL_DRIFT_POSITION, 0, 1);
}

#endif
