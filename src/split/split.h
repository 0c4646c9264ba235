/* The interface of a splitter: one function from a shape, settings and a seed to pieces. A
 * splitter handles the kind of shape that suits it, and split/tiles.h adapts it to the others.
 * It need not check the size of its pieces, because wr_split_once does. To add one, define a
 * wr_splitter in a new file and list it in layout/splitter_displays.c. */
#ifndef WR_SPLIT_SPLIT_H
#define WR_SPLIT_SPLIT_H

#include "geometry/polygon.h"
#include "map/tree.h"
#include "recipe/element.h"

/* The values of the `axis` property, in the order of its keywords. */
typedef enum wr_axis_rule {
    WR_AXIS_RANDOM,
    WR_AXIS_LONGER,
    WR_AXIS_WEIGHTED,
    WR_AXIS_X,
    WR_AXIS_Y
} wr_axis_rule;

/* The properties that all splitters share, resolved once for a container. Sizes are indexed by
 * axis and include the padding. A splitter reads its own properties from `element`. */
typedef struct wr_split_settings {
    wr_element element;
    const struct wr_splitter *splitter;
    double min_size[2], max_size[2];
    double max_area;
    double padding;
    bool has_minimum; /* The recipe sets one. Otherwise `min_size` is the limit of precision. */
    bool on_lattice;
    wr_axis_rule axis;
    wr_range ratio;
} wr_split_settings;

/* The input and the result of one split. */
typedef struct wr_split {
    const wr_split_settings *settings;
    wr_workspace workspace; /* The caller rewinds its arenas. */
    wr_shape shape;         /* One connected component. */
    wr_seed seed;
    double target_count;    /* The number of pieces to aim for; 0 for the splitter's default. */
    bool only_oversize;     /* The count is reached, so cut only a size that exceeds the maximum. */
    bool is_container;      /* The first split, where the splitter should avoid its fallback. */
    wr_arena *result_arena; /* The arena that the caller will copy the pieces to, or NULL. */
    bool is_fallback; /* Set by wr_split_once after it passes over the element's own splitter. */

    /* The result, which starts as all zeros. With no pieces, the shape stays undivided. */
    wr_shapes pieces;
    uint16_t *flags;           /* NULL, or for each piece WR_REGION_CENTER, _EMPTY and _PASSAGE. */
    size_t tile_count;         /* The number of pieces before clipping to the outline. */
    bool are_in_result_arena;  /* The pieces need no copying. */
    bool exceeds_region_limit; /* The split failed because it has too many tiles. */
} wr_split;

/* Lower bounds on what a splitter produces in a large division with default settings, outside the
 * lattice. They are measured values, rounded down; tests/robust/limits_test.c checks them. */
typedef struct wr_split_bounds {
    double region_cost;          /* Budget units consumed for each region. */
    double leaf_count_surcharge; /* Added to `region_cost` when `leaf-count` sets the target. */
    double regions_per_leaf;     /* Counting the leaf's share of its ancestors. */
    double branching_factor;     /* The growth of the leaf count with each iteration. */
    double leaves_per_max_box;   /* Leaves in the area of a square of the maximum size. */

    /* On the lattice: the budget units that irregular pieces add to a level, for each leaf of the
     * maximum size. 0 for a splitter whose pieces are boxes. See kinds/level/cost.h. */
    double lattice_leaf_cost;

    /* The splitter's own properties. The bounds do not hold if the recipe sets one. */
    const wr_property *properties;
    size_t property_count;
} wr_split_bounds;

typedef struct wr_splitter {
    /* Appends the pieces, or none to decline; see also wr_decline_without_retry. Returns false if
     * memory or the budget runs out. */
    bool (*split)(wr_split *split);
    /* The splitter for shapes that this one declines. Every chain ends with a box bisector. */
    const struct wr_splitter *fallback;
    /* The fallback is used instead when fewer pieces than this are requested. */
    int min_piece_count;
    /* It can make any number of pieces at once, and does unless the recipe fixes that number. */
    bool takes_count;
    /* Its cut can be far from the `ratio` property, so an unbalanced split is retried. */
    bool can_be_unbalanced;
    /* The property `seeds` fixes its number of pieces, not `columns` and `rows`. */
    bool reads_seeds;
    /* It makes one axis-aligned cut as split/bsp.h describes, so the box kernels can replace it. */
    bool is_box_bisector;
    /* Its cuts are slanted unless the recipe prevents that. */
    bool has_slanted_cuts;
    /* It makes a center piece, which only a maximum size divides further. */
    bool has_center;
    wr_split_bounds bounds;
} wr_splitter;

/* The splitters that others name as their fallback. */
extern const wr_splitter wr_bsp_splitter, wr_slice_splitter;

/* Returns the settings of `element`, whose display is `splitter`. Percentages refer to
 * `container`. */
wr_split_settings wr_read_split_settings(const wr_splitter *splitter, const wr_element *element,
                                         wr_box container, bool on_lattice);

/* Divides `split->shape` into two or more connected pieces that cover it and satisfy the minimum
 * size, or leaves `split->pieces` empty. On the lattice with no minimum, any shape of two or
 * more cells is divided. Returns false if memory or the budget runs out. */
[[nodiscard]] bool wr_split_once(wr_split *split);

/* Returns the smallest fraction of the area that a cut must separate to count as close enough to
 * the `ratio` property. */
static inline double wr_get_min_area_fraction(const wr_split_settings *settings) {
    return 0.6 * WR_MIN(settings->ratio.low, 1 - settings->ratio.high);
}

/* Declines `split` because no other seed would succeed. Returns true, for the splitter to
 * return. */
static inline bool wr_decline_without_retry(wr_split *split) {
    split->tile_count = 0;
    return true;
}

/* Returns the extent of `box` along `axis`. */
static inline double wr_get_box_size(wr_box box, wr_axis axis) {
    return axis == WR_X ? wr_get_box_width(box) : wr_get_box_depth(box);
}

#endif
