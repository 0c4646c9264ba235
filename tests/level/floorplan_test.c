/* Tests the floorplanner alone, with wide corridors and with rooms that admit doors at only a few
 * arbitrary positions. The oracle compares every pair of rectangles. */
#include "kinds/level/floorplan/compaction.h"
#include "kinds/level/floorplan/floorplan.h"
#include "kinds/level/grid/rect.h"
#include "support/planar_graphs.h"
#include "support/test.h"

/* A room, or a segment of a corridor. */
typedef struct drawn_part {
    wr_rect rect;
    uint32_t edge;     /* WR_NO_INDEX for a room. */
    uint32_t rooms[2]; /* The room itself, or those that the segment enters. */
} drawn_part;

/* Returns a footprint with at least `door_count` slots, in ranges on a random subset of its sides.
 */
static wr_footprint make_footprint(uint32_t door_count, int32_t corridor_width, wr_seed seed,
                                   wr_arena *arena) {
    wr_door_range *ranges = WR_NEW(arena, wr_door_range, 4);
    wr_footprint footprint = {.ranges = ranges};
    unsigned sides = 1 + wr_random_index(wr_advance_seed(&seed), 15);
    for (int32_t extra = 0;; extra++) {
        footprint.size[0] = corridor_width + extra + wr_random_int(wr_advance_seed(&seed), 0, 5);
        footprint.size[1] = corridor_width + extra + wr_random_int(wr_advance_seed(&seed), 0, 5);
        footprint.range_count = 0;
        for (wr_direction side = 0; side < 4; side++) {
            int32_t last = footprint.size[!(side & 1)] - corridor_width;
            ranges[footprint.range_count] =
                (wr_door_range){side, wr_random_int(wr_advance_seed(&seed), 0, last / 2), last};
            footprint.range_count += sides >> side & 1;
        }
        if (wr_count_door_slots(&footprint, corridor_width) >= door_count) {
            return footprint;
        }
    }
}

/* Asserts that the corridor of `half_edge` meets its room within a door range. */
static void assert_door_in_range(const wr_floorplan_problem *problem, const wr_floorplan *plan,
                                 uint32_t half_edge) {
    const wr_corridor *corridor = &plan->corridors[half_edge / 2];
    const wr_door_range *range = corridor->ends[half_edge & 1].range;
    uint32_t room = problem->topology->tails[half_edge];
    uint32_t segment = wr_get_end_segment(corridor, half_edge & 1);
    int32_t offset = corridor->coordinates[segment] - plan->origins[room][!(range->side & 1)];
    assert_int_equal(wr_get_segment_axis(corridor, segment), range->side & 1);
    assert_in_range(range - problem->footprints[room].ranges, 0, 3);
    assert_true(offset >= range->low && offset <= range->high);
}

/* Asserts that the rooms and corridors of `plan` are inside it and a wall's width apart. */
static void assert_valid_floorplan(const wr_floorplan_problem *problem, const wr_floorplan *plan,
                                   wr_arena *arena) {
    const wr_topology *topology = problem->topology;
    WR_ARRAY(drawn_part) parts = {};
    for (uint32_t room = 0; room < topology->node_count; room++) {
        const int32_t *origin = plan->origins[room];
        const int32_t *size = problem->footprints[room].size;
        wr_rect rect = {origin[0], origin[1], origin[0] + size[0], origin[1] + size[1]};
        assert_true(WR_PUSH(arena, &parts, (drawn_part){rect, WR_NO_INDEX, {room, room}}));
    }
    for (uint32_t edge = 0; edge < topology->edge_count; edge++) {
        assert_door_in_range(problem, plan, 2 * edge);
        assert_door_in_range(problem, plan, 2 * edge + 1);
        uint32_t count = plan->corridors[edge].segment_count;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t *tails = &topology->tails[2 * (size_t)edge];
            drawn_part part = {
                wr_get_segment_rect(problem, plan, edge, i),
                edge,
                {i == 0 ? tails[0] : WR_NO_INDEX, i + 1 == count ? tails[1] : WR_NO_INDEX}};
            assert_true(part.rect.left <= part.rect.right && part.rect.top <= part.rect.bottom);
            assert_true(WR_PUSH(arena, &parts, part));
        }
    }
    for (const drawn_part *a = parts.items; a < parts.items + parts.count; a++) {
        assert_true(a->rect.left >= 0 && a->rect.right <= plan->size[0]);
        assert_true(a->rect.top >= 0 && a->rect.bottom <= plan->size[1]);
        for (const drawn_part *b = parts.items; b < a; b++) {
            bool is_entry = b->edge == WR_NO_INDEX && a->edge != WR_NO_INDEX &&
                            (a->rooms[0] == b->rooms[0] || a->rooms[1] == b->rooms[0]);
            /* Two doors on either side of a corner touch diagonally. */
            bool are_corridors = a->edge != WR_NO_INDEX && b->edge != WR_NO_INDEX;
            wr_rect gap = wr_intersect_rects(a->rect, b->rect);
            int32_t gaps[] = {gap.left - gap.right, gap.top - gap.bottom};
            int32_t min_gap = is_entry || (are_corridors && gaps[0] == 0 && gaps[1] == 0)
                                  ? 0
                                  : problem->wall_width;
            assert_true((a->edge == b->edge && are_corridors) ||
                        WR_MAX(gaps[0], gaps[1]) >= min_gap);
        }
    }
}

static void test_any_footprints_and_corridor_widths(void **) {
    for (long i = 0; i < test_scale_iterations(420); i++) {
        wr_seed stream = wr_mix_bits((uint64_t)i);
        test_graph graph =
            test_make_planar_graph((test_graph_family)(i % TEST_GRAPH_FAMILY_COUNT),
                                   1 + wr_random_index(wr_advance_seed(&stream), 16), (uint64_t)i);
        wr_arena arena = wr_make_arena(NULL);
        wr_arena scratch = wr_make_arena(NULL);
        wr_topology topology;
        wr_footprint footprints[TEST_MAX_NODE_COUNT];
        int32_t min_lengths[3 * TEST_MAX_NODE_COUNT];
        assert_true(wr_init_topology(&topology, &arena, graph.node_count, (uint32_t *)graph.ends,
                                     graph.edge_count));
        wr_floorplan_problem problem = {.topology = &topology,
                                        .footprints = footprints,
                                        .min_lengths = min_lengths,
                                        .corridor_width = 1 + (int32_t)(i % 3),
                                        .wall_width = i % 5 < 3,
                                        .aspect_ratio = 1,
                                        .is_tight = i % 11 == 0,
                                        .seed = wr_advance_seed(&stream)};
        for (uint32_t room = 0; room < graph.node_count; room++) {
            footprints[room] =
                make_footprint(wr_get_degree(&topology, room), problem.corridor_width,
                               wr_advance_seed(&stream), &arena);
        }
        for (uint32_t edge = 0; edge < graph.edge_count; edge++) {
            min_lengths[edge] = problem.wall_width + wr_random_int(wr_advance_seed(&stream), 0, 2);
        }
        wr_floorplan plan;
        assert_true(wr_draw_floorplan(&problem, &arena, &scratch, &(wr_budget){INT32_MAX}, &plan));
        assert_valid_floorplan(&problem, &plan, &arena);
        wr_arena_free(&arena);
        wr_arena_free(&scratch);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_any_footprints_and_corridor_widths)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
