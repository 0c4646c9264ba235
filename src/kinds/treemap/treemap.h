/* A treemap: the region tree, with a name and a value for each region. */
#ifndef WR_KINDS_TREEMAP_TREEMAP_H
#define WR_KINDS_TREEMAP_TREEMAP_H

#include <warren/treemap.h>

#include "kinds/treemap/ops.h"
#include "layout/layout.h"

constexpr int WR_MAX_TREEMAP_DEPTH = 120;

typedef struct wr_treemap_node {
    const char *name;
    double value; /* Greater than 0. */
} wr_treemap_node;

typedef struct wr_treemap {
    wr_treemap_node *nodes; /* One for each region. */
    double padding, header;
    bool has_labels;
    const warren_treemap_report *report; /* NULL in a loaded map. */
} wr_treemap;

/* Reads the element's data and tiles the root region with it. */
wr_layout_function wr_lay_out_treemap;

/* Returns true if `group` is a box large enough to reserve a header strip for its name. The
 * caller excludes the root, which has no header. */
static inline bool wr_has_group_header(const wr_treemap *treemap, const wr_shape *group) {
    return treemap->header > 0 && wr_shape_is_box(group) &&
           wr_get_box_depth(group->box) > 3 * treemap->header &&
           wr_get_box_width(group->box) > 2 * treemap->header;
}

/* Returns the names from below the root down to `node`, joined by slashes and allocated in
 * `arena`, or the root's name if `node` is 0. Returns NULL if memory runs out. */
[[nodiscard]] const char *wr_build_treemap_node_path(const warren_map *map, uint32_t node,
                                                     wr_arena *arena);

#endif
