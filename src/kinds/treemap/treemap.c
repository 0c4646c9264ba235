#include "kinds/treemap/treemap.h"

#include "base/sort.h"
#include "geometry/inset.h"
#include "kinds/treemap/table/reader.h"
#include "kinds/treemap/tile.h"
#include "layout/passes.h"

typedef struct treemap_generator {
    wr_layout *layout;
    const wr_element *element;
    wr_treemap *treemap;
    wr_table_reader reader;
    /* The children of entry i are `children` in [child_starts[i], child_starts[i + 1]). */
    uint32_t *child_starts, *children;
    uint32_t *region_entries; /* The entry index of each region. */
    size_t max_region_count;
    wr_tiler tiler;
    bool is_sorted;
    bool has_header; /* Some group has a header strip. */
} treemap_generator;

/* Reads the entries, and stores the report in the treemap. Fails if the data is invalid. */
[[nodiscard]] static bool read_data(treemap_generator *generator) {
    wr_table_reader *reader = &generator->reader;
    if (!wr_read_entries(generator->layout, generator->element, reader)) {
        return false;
    }
    generator->treemap->report =
        wr_copy_items(generator->layout->arena, &reader->report, 1, sizeof reader->report);
    return generator->treemap->report != NULL;
}

/* Builds `child_starts` and `children` by a counting sort, omitting entries whose value is 0.
 * Returns false if memory runs out. */
[[nodiscard]] static bool index_children(treemap_generator *generator) {
    const wr_entry *entries = generator->reader.entries.items;
    uint32_t count = (uint32_t)generator->reader.entries.count;
    wr_arena *arena = &generator->layout->temporary;
    uint32_t *child_starts = generator->child_starts = WR_NEW_ZEROED(arena, uint32_t, count + 2);
    generator->children = WR_NEW(arena, uint32_t, count);
    if (!child_starts || !generator->children) {
        return false;
    }
    for (uint32_t i = 1; i < count; i++) {
        child_starts[entries[i].parent + 2] += entries[i].value > 0;
    }
    for (uint32_t i = 2; i <= count; i++) {
        child_starts[i + 1] += child_starts[i];
    }
    for (uint32_t i = 1; i < count; i++) {
        if (entries[i].value > 0) {
            generator->children[child_starts[entries[i].parent + 1]++] = i;
        }
    }
    return true;
}

/* Returns the number of children of `entry` that have an area. */
static uint32_t get_child_count(const treemap_generator *generator, uint32_t entry) {
    return generator->child_starts[entry + 1] - generator->child_starts[entry];
}

/* Chooses the entry for region 0 and allocates the nodes. A group that contains all the others,
 * such as /usr/share in the output of du, becomes the root. Returns false if memory runs out. */
[[nodiscard]] static bool choose_root(treemap_generator *generator) {
    const wr_entry *entries = generator->reader.entries.items;
    uint32_t root = 0;
    while (get_child_count(generator, root) == 1 &&
           get_child_count(generator, generator->children[generator->child_starts[root]]) > 0) {
        root = generator->children[generator->child_starts[root]];
    }
    size_t count = (size_t)generator->child_starts[generator->reader.entries.count] + 1;
    generator->max_region_count = count;
    generator->region_entries = WR_NEW(&generator->layout->temporary, uint32_t, count);
    generator->treemap->nodes = WR_NEW(generator->layout->arena, wr_treemap_node, count);
    if (!generator->region_entries || !generator->treemap->nodes) {
        return false;
    }
    generator->region_entries[0] = root;
    generator->treemap->nodes[0] = (wr_treemap_node){entries[root].name, entries[root].value};
    return WR_RESERVE(generator->layout->arena, &generator->layout->map->tree, count);
}

/* Fills the nodes from region `first` on with the children of entry `group`, in drawing order,
 * and passes them to the tiler. Returns false if memory runs out. */
[[nodiscard]] static bool order_children(treemap_generator *generator, uint32_t group,
                                         uint32_t first) {
    const wr_entry *entries = generator->reader.entries.items;
    wr_arena *scratch = &generator->layout->scratch;
    const uint32_t *children = generator->children + generator->child_starts[group];
    size_t count = generator->tiler.count;
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, count);
    double *suffix_sums = WR_NEW(scratch, double, count + 1);
    for (size_t i = 0; order && i < count; i++) {
        order[i] = (wr_sort_entry){wr_double_to_sort_key(-entries[children[i]].value), children[i]};
    }
    if (!order || !suffix_sums ||
        (generator->is_sorted && !wr_sort_entries(order, count, scratch))) {
        return false;
    }
    wr_treemap_node *nodes = generator->treemap->nodes + first;
    for (size_t i = 0; i < count; i++) {
        const wr_entry *entry = &entries[order[i].index];
        generator->region_entries[first + i] = order[i].index;
        nodes[i] = (wr_treemap_node){entry->name, entry->value};
    }
    suffix_sums[count] = 0;
    for (size_t i = count; i-- > 0;) {
        suffix_sums[i] = suffix_sums[i + 1] + nodes[i].value;
    }
    generator->tiler.nodes = nodes;
    generator->tiler.suffix_sums = suffix_sums;
    return true;
}

/* Moves the outline of `*shape` inwards by `distance`; the result may be empty. Returns false if
 * memory or the budget runs out. */
[[nodiscard]] static bool inset_shape(const wr_workspace *workspace, wr_shape *shape,
                                      double distance) {
    if (shape->polygon) {
        return distance == 0 || wr_inset_shape(workspace, shape, distance, shape);
    }
    shape->box = wr_inflate_box(shape->box, -distance);
    shape->box = wr_shape_is_empty(shape) ? (wr_box){0} : shape->box;
    return true;
}

/* Divides `region`, less its header, into the tiler's tiles. Half of the padding is removed from
 * the group and half from each tile. Returns false if memory or the budget runs out. */
[[nodiscard]] static bool compute_tiles(treemap_generator *generator, uint32_t region) {
    wr_layout *layout = generator->layout;
    wr_workspace workspace = {layout->arena, &layout->scratch, &layout->budget};
    wr_tiler *tiler = &generator->tiler;
    wr_shape area = wr_get_region_shape(&layout->map->tree.items[region]);
    double half_padding = generator->treemap->padding / 2;
    if (region > 0 && wr_has_group_header(generator->treemap, &area)) {
        area.box.top += generator->treemap->header;
        generator->has_header = true;
    }
    tiler->tiles = WR_NEW_ZEROED(layout->arena, wr_shape, tiler->count);
    bool ok = tiler->tiles && inset_shape(&workspace, &area, half_padding);
    if (ok && (area.polygon || tiler->tiling == WR_TILING_SLICE)) {
        ok = wr_tile_polygon(tiler, &workspace, &area);
    } else if (ok && !wr_shape_is_empty(&area)) {
        wr_tile_box(tiler, area.box);
    }
    for (size_t i = 0; ok && half_padding > 0 && i < tiler->count; i++) {
        ok = inset_shape(&workspace, &tiler->tiles[i], half_padding);
    }
    return wr_consume_budget(layout, generator->element, 0) && ok;
}

/* Adds a child region with its tile for each child of the entry of `region`. */
[[nodiscard]] static bool tile_group(treemap_generator *generator, uint32_t region) {
    wr_layout *layout = generator->layout;
    uint32_t group = generator->region_entries[region];
    generator->tiler.count = get_child_count(generator, group);
    uint32_t first = wr_add_regions(layout, generator->element, region, generator->tiler.count);
    wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
    bool ok = first != WR_NO_REGION && order_children(generator, group, first) &&
              compute_tiles(generator, region);
    wr_arena_rewind(&layout->scratch, mark);
    for (size_t i = 0; ok && i < generator->tiler.count; i++) {
        wr_region *child = &layout->map->tree.items[first + i];
        wr_shape *tile = &generator->tiler.tiles[i];
        child->shape = tile;
        child->flags = WR_REGION_HAS_SHAPE | WR_REGION_PIECE;
        if (wr_shape_is_empty(tile)) {
            *tile = (wr_shape){0};
            child->flags |= WR_REGION_EMPTY;
        }
    }
    return ok;
}

/* Starts to load what the regions after `region` need. Groups are tiled by size, not in the order
 * of their entries, so each would otherwise wait for three dependent cache misses. */
static void prefetch_groups(const treemap_generator *generator, size_t region) {
    constexpr size_t DISTANCE = 2;
    constexpr uint32_t ENTRIES_PER_LINE = 64 / sizeof(wr_entry);
    constexpr uint32_t MAX_CHILD_COUNT = 16;
    if (region + 3 * DISTANCE >= generator->layout->map->tree.count) {
        return;
    }
    const uint32_t *groups = generator->region_entries + region;
    __builtin_prefetch(&generator->child_starts[groups[3 * DISTANCE]]);
    __builtin_prefetch(&generator->children[generator->child_starts[groups[2 * DISTANCE]]]);
    const uint32_t *children = generator->children + generator->child_starts[groups[DISTANCE]];
    uint32_t count = WR_MIN(get_child_count(generator, groups[DISTANCE]), MAX_CHILD_COUNT);
    for (uint32_t i = 0; i < count; i += ENTRIES_PER_LINE) {
        __builtin_prefetch(&generator->reader.entries.items[children[i]]);
    }
}

/* The pass "tile". Tiles every group in breadth-first order, which is the order of the regions,
 * and alternates the axis of slice-dice at each depth. Fails if `header` is set and no group has
 * space for one. */
[[nodiscard]] static bool tile_groups(void *state) {
    treemap_generator *generator = state;
    const wr_tree *tree = &generator->layout->map->tree;
    size_t depth_end = 1;
    generator->tiler.axis = WR_X;
    /* Once every region exists, the rest are leaves. */
    for (uint32_t region = 0; region < tree->count && tree->count < generator->max_region_count;
         region++) {
        prefetch_groups(generator, region);
        if (region == depth_end) {
            depth_end = tree->count;
            generator->tiler.axis = generator->tiler.axis == WR_X ? WR_Y : WR_X;
        }
        if (get_child_count(generator, generator->region_entries[region]) > 0 &&
            !tile_group(generator, region)) {
            return false;
        }
    }
    bool has_groups = tree->count > 1 + get_child_count(generator, generator->region_entries[0]);
    return generator->treemap->header == 0 || generator->has_header ||
           wr_fail_at(generator->layout->error, WARREN_ERROR_USAGE,
                      wr_get_property_span(generator->element, WR_P_HEADER),
                      "a header has no effect, because %s",
                      has_groups ? "no group is a rectangle over three times as high"
                                 : "the data has no groups");
}

/* Reads the element's properties into `generator`. Fails if the size, padding or tiling is
 * impossible for the shape of `node`. */
[[nodiscard]] static bool read_settings(treemap_generator *generator, const wr_layout_node *node) {
    const wr_element *element = generator->element;
    double side = wr_get_shorter_side(node->shape.box);
    *generator->treemap = (wr_treemap){.padding = wr_get_length(element, WR_P_PADDING, side),
                                       .header = wr_get_length(element, WR_P_HEADER, side),
                                       .has_labels = wr_get_keyword(element, WR_P_LABELS)};
    generator->is_sorted = wr_get_keyword(element, WR_P_ORDER) == 0;
    generator->tiler.aspect_ratio = wr_get_number(element, WR_P_ASPECT_RATIO);
    generator->tiler.tiling = (wr_tiling)wr_get_keyword(element, WR_P_TILING);
    if (generator->tiler.tiling == WR_TILING_AUTO) {
        generator->tiler.tiling = node->shape.polygon ? WR_TILING_SLICE : WR_TILING_SQUARIFY;
    }
    warren_error *error = generator->layout->error;
    if (wr_shape_is_empty(&node->shape)) {
        return wr_fail_at(error, WARREN_ERROR_INPUT, wr_get_property_span(element, WR_P_WIDTH),
                          "a treemap needs a size above 0, such as 1200x750");
    }
    if (2 * generator->treemap->padding >= side) {
        return wr_fail_at(error, WARREN_ERROR_IMPOSSIBLE,
                          wr_get_property_span(element, WR_P_PADDING),
                          "'padding' must be less than half of the chart's shorter side");
    }
    return !node->shape.polygon || generator->tiler.tiling != WR_TILING_SQUARIFY ||
           wr_fail_at(error, WARREN_ERROR_IMPOSSIBLE, wr_get_property_span(element, WR_P_TILING),
                      "squarify needs a rectangle; in a boundary use slice, binary or slice-dice");
}

bool wr_lay_out_treemap(wr_layout *layout, const wr_layout_node *node) {
    if (node->region != 0) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT, node->element.style->span,
                          "a treemap must be the root of its recipe");
    }
    treemap_generator generator = {.layout = layout, .element = &node->element};
    generator.treemap = layout->map->data = WR_NEW(layout->arena, wr_treemap, 1);
    return generator.treemap && wr_set_map_kind(layout, generator.element, &wr_treemap_ops) &&
           read_settings(&generator, node) && read_data(&generator) && index_children(&generator) &&
           choose_root(&generator) &&
           wr_run_passes(layout, &(wr_pass){"tile", tile_groups}, 1, &generator);
}
