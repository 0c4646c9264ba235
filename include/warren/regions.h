/* The region tree of a map, and the adjacency of its leaves.
 *
 * Regions are indexed from 0, the root. A region's children have consecutive indices, higher than
 * its own. The pieces of a split cover their parent exactly. A piece's body, after padding, sizing
 * and justification, is its child.
 */
#ifndef WARREN_REGIONS_H
#define WARREN_REGIONS_H

#include <warren/map.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WARREN_NO_REGION UINT32_MAX

typedef struct warren_region {
    uint32_t parent; /* WARREN_NO_REGION at the root. */
    uint32_t first_child;
    uint32_t child_count;
    const char *name;    /* Its element's name; a piece has its splitter's. */
    const char *classes; /* Separated by spaces. */
    uint32_t line;       /* The source line of its rule; 0 if unknown. */
    warren_box box;      /* Its tight bounds. */
    double area;
    bool is_box;             /* It fills its bounds, so it needs no outline. */
    bool is_piece;           /* It is the result of a split. */
    bool is_center;          /* The centre of a whirl. */
    bool is_empty;           /* Its body is null, or does not fit. */
    warren_custom_data data; /* Of its element. A room's is in its warren_room. */
} warren_region;

/** Returns the number of regions in `map`, the root included. */
WARREN_API uint32_t warren_region_count(const warren_map *map);

/** Reads a region.
 *
 * @param map The map.
 * @param number The region's index.
 * @param region Receives the region.
 * @return False if `number` is out of range. */
WARREN_API bool warren_region_get(const warren_map *map, uint32_t number, warren_region *region);

/** Formats a region's path in the tree, such as "0.1.1".
 *
 * @param map The map.
 * @param number The region's index.
 * @param text Receives the path and a NUL, if both fit.
 * @param size The capacity of `text` in bytes.
 * @return The length of the path, whether or not it fits; 0 if `number` is out of range. */
WARREN_API size_t warren_region_path(const warren_map *map, uint32_t number, char *text,
                                     size_t size);

/** Returns the index of the region of `map` whose path is `path`, or WARREN_NO_REGION. */
WARREN_API uint32_t warren_region_find(const warren_map *map, const char *path);

/** Returns the index of the deepest region of `map` that contains `point`, or WARREN_NO_REGION. */
WARREN_API uint32_t warren_region_at(const warren_map *map, warren_point point);

/** Finds the deepest region that contains a point within one subtree, such as one level of
 * several.
 *
 * @param map The map.
 * @param number The index of the subtree's root.
 * @param point The position, in map units.
 * @return The region's index, or WARREN_NO_REGION. */
WARREN_API uint32_t warren_region_under(const warren_map *map, uint32_t number, warren_point point);

/* The first point is not repeated at the end. By the shoelace formula an outer ring has a positive
 * area and a hole a negative one. */
typedef struct warren_ring {
    const warren_point *points;
    uint32_t count;
    bool is_hole;
} warren_ring;

/* One or more parts, each an outer ring followed by its holes, in map units. */
typedef struct warren_outline {
    const warren_ring *rings;
    uint32_t ring_count;
} warren_outline;

/** Traces the outline of a region of any shape.
 *
 * @param map The map.
 * @param number The region's index.
 * @param error WARREN_ERROR_USAGE if `number` is out of range.
 * @return The outline, which may outlive the map and is freed with warren_outline_free, or NULL
 *     on failure. */
WARREN_NODISCARD WARREN_API warren_outline *
warren_region_outline(const warren_map *map, uint32_t number, warren_error *error);

/** Frees `outline`, which may be NULL. */
WARREN_API void warren_outline_free(warren_outline *outline);

/* Two leaves that share a border. A leaf here is a piece that no split divides further, taken
 * before padding; the leaves that touch at a corner alone are not listed. */
typedef struct warren_contact {
    uint32_t first, second; /* Region indices; `first` is the lower. */
    double length;          /* The total length of their shared border. */
} warren_contact;

typedef struct warren_adjacency {
    const warren_contact *contacts; /* In order of `first`, then of `second`. */
    size_t count;
} warren_adjacency;

/** Computes every contact between the leaves of a map, in O(n log n) time.
 *
 * @param map The map.
 * @param error Only WARREN_ERROR_MEMORY is possible.
 * @return The contacts, which may outlive the map and are freed with warren_adjacency_free, or
 *     NULL on failure. */
WARREN_NODISCARD WARREN_API warren_adjacency *warren_map_adjacency(const warren_map *map,
                                                                   warren_error *error);

/** Frees `adjacency`, which may be NULL. */
WARREN_API void warren_adjacency_free(warren_adjacency *adjacency);

/** Returns `point`, given in map units, in the coordinates of the boundary file of `map`, such
 * as longitude and latitude. If the map has no boundary, it returns `point` unchanged. */
WARREN_API warren_point warren_map_unproject(const warren_map *map, warren_point point);

#ifdef __cplusplus
}
#endif

#endif
