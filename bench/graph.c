/* Benchmarks levels from graphs. The targets are 1 ms for 30 rooms and 20 ms for 200. */
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "support/planar_graphs.h"

/* Prints the row for a graph of `family`, which `description` names, with `room_count` rooms. */
static void report_graph(test_graph_family family, const char *description, uint32_t room_count) {
    test_graph graph = test_make_planar_graph(family, room_count, 1);
    char *text = test_format_graph_recipe(&graph, "doors: 100%;", "");
    warren_recipe *recipe = bench_compile_recipe(text, "");
    char label[96];
    snprintf(label, sizeof label, "Level from a graph, %u rooms, %s", room_count, description);
    bench_report_row((bench_row){.label = label, .warren = {NULL, bench_run_generator, recipe}});
    warren_recipe_free(recipe);
    free(text);
}

int main(void) {
    static const uint32_t room_counts[] = {30, 200};
    for (size_t i = 0; i < sizeof room_counts / sizeof *room_counts; i++) {
        report_graph(TEST_GRAPH_QUEST, "a tree with short cycles", room_counts[i]);
        report_graph(TEST_GRAPH_GRID, "a grid", room_counts[i]);
        report_graph(TEST_GRAPH_TRIANGULATION, "a triangulation", room_counts[i]);
    }
    return 0;
}
