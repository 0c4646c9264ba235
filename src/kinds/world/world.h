/* Worlds as maps: a window of adjacent levels, or an overview of one outer map. */
#ifndef WR_KINDS_WORLD_WORLD_H
#define WR_KINDS_WORLD_WORLD_H

#include "kinds/world/ops.h"
#include "kinds/world/outer.h"
#include "layout/layout.h"

/* What to show of a world, from the recipe's properties or the arguments of a public function. */
typedef struct wr_world_request {
    warren_place position; /* A window's top left level, or the level that an overview marks. */
    warren_place goal;     /* The end of the route on an overview, if `has_goal`. */
    int64_t columns, rows; /* A window's size in levels. */
    int32_t tier;          /* An overview's tier, from 1. */
    bool is_overview, has_goal;
} wr_world_request;

/* Implements `display: world`, which must be the root. Returns false after an error. */
[[nodiscard]] bool wr_lay_out_world(wr_layout *layout, const wr_layout_node *node);

/* The `summarize` callback of wr_map_kind_ops. */
bool wr_summarize_world(const wr_element *root, wr_map_summary *summary);

/* Returns the largest number of tiers of `span` that keeps a world within 2^60 levels a side. */
int32_t wr_get_max_tier_count(int32_t span);

/* Reads `*parameters` from `element`. Fails if its `tiers` or `size` is out of range. */
[[nodiscard]] bool wr_read_world_parameters(const wr_element *element,
                                            wr_world_parameters *parameters, warren_error *error);

/* Fails, with an error at `span`, unless `position` is inside `world`. */
[[nodiscard]] bool wr_validate_world_position(const warren_world *world, warren_place position,
                                              wr_span span, warren_error *error);

/* Generates each level of `part` from the body of `node`, and combines them into `*window`. Returns
 * false after an error. */
[[nodiscard]] bool wr_make_window(wr_layout *layout, const wr_layout_node *node,
                                  const wr_world_parameters *parameters,
                                  const warren_world_part *part, wr_level *window);

/* Initializes `*map` as the outer map of `part`, with stairs up at the position in `request`. If
 * `request` has a goal, the solution leads to stairs down at the goal, or at the passage towards it
 * if it is outside `part`. Returns false if allocation fails. */
[[nodiscard]] bool wr_make_overview(wr_layout *layout, const wr_world_parameters *parameters,
                                    const wr_world_request *request, const warren_world_part *part,
                                    wr_level *map);

#endif
