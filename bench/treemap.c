/* Benchmarks squarified treemaps of a million leaves against d3-hierarchy. Both start from
 * nested values in memory. Warren's time includes summing and sorting them; d3's is reported
 * with and without those steps. */
#include <stdio.h>
#include <string.h>

#include "bench.h"

constexpr unsigned ROUND_COUNT = 5;
constexpr int TARGET_RATIO = 7; /* To the layout alone. */

/* A complete tree in which every inner node has `child_count` children. */
typedef struct tree_shape {
    const char *name;
    int child_count, depth;
} tree_shape;

/* Adds to `data` a subtree of `shape` whose root is at `depth`. Leaf values come from the linear
 * congruential generator `state`, and equal those in peers/treemap.mjs. */
static void add_node(warren_data *data, const tree_shape *shape, int depth, uint32_t *state) {
    warren_data_open_object(data, NULL);
    warren_data_add_text(data, "name", "node", strlen("node"));
    if (depth == shape->depth) {
        *state = *state * 1664525 + 1013904223;
        warren_data_add_number(data, "value", 1 + (*state >> 12));
    } else {
        warren_data_open_array(data, "children");
        for (int i = 0; i < shape->child_count; i++) {
            add_node(data, shape, depth + 1, state);
        }
        warren_data_close(data);
    }
    warren_data_close(data);
}

/* A loader callback that answers every request with the tree that `shape` describes. */
static bool load_tree(void *shape, const warren_file_request *, warren_data *data, warren_error *) {
    add_node(data, shape, 0, &(uint32_t){1});
    return true;
}

/* Returns the minimum time, in milliseconds, of generating the treemap of `shape`. */
static double time_warren(tree_shape *shape) {
    warren_recipe_options options = {&(warren_setting){"data", "tree"}, 1, {load_tree, shape}};
    warren_recipe *recipe = warren_recipe_builtin("treemap", &options, NULL);
    double min_ms = bench_measure_generation_ms(recipe, ROUND_COUNT);
    warren_recipe_free(recipe);
    return min_ms;
}

static void report_treemap(tree_shape shape) {
    char label[100];
    char command[100];
    (void)snprintf(label, sizeof label, "Squarified treemap, a million leaves, %s", shape.name);
    if (!bench_is_selected(label)) {
        return;
    }
    (void)snprintf(command, sizeof command, "node bench/peers/treemap.mjs %d %d %u",
                   shape.child_count, shape.depth, ROUND_COUNT);
    double peer_ms[2];
    bench_run_peer(command, peer_ms, 2);
    double total_ms = peer_ms[0], layout_ms = peer_ms[1];
    double warren_ms = time_warren(&shape);
    printf("| %s | %.0f ms | d3-hierarchy: %.0f ms (layout alone %.0f) | %.1fx (%.1fx) | %dx%s |\n",
           label, warren_ms, total_ms, layout_ms, total_ms / warren_ms, layout_ms / warren_ms,
           TARGET_RATIO, layout_ms / warren_ms < TARGET_RATIO ? ", missed" : "");
}

int main(void) {
    report_treemap((tree_shape){"nested", 10, 6});
    report_treemap((tree_shape){"flat", 1000000, 1});
    return 0;
}
