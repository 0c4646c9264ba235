#include "kinds/level/floorplan/floorplan.h"

#include "kinds/level/floorplan/compaction.h"
#include "kinds/level/floorplan/placement.h"
#include "kinds/level/floorplan/realization.h"

/* The budget units for each node and edge, apart from the searches, which charge for themselves. */
static constexpr int64_t COST_PER_ELEMENT = 200;

bool wr_draw_floorplan(const wr_floorplan_problem *problem, wr_arena *arena, wr_arena *scratch,
                       wr_budget *budget, wr_floorplan *plan) {
    const wr_topology *topology = problem->topology;
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    wr_rotation rotation;
    bool is_planar = true;
    wr_block_tree tree;
    wr_schedule schedule;
    wr_router router;
    bool ok = wr_budget_consume(budget,
                                COST_PER_ELEMENT * (topology->node_count + topology->edge_count)) &&
              wr_embed_topology(topology, problem->seed, scratch, &rotation, &is_planar);
    WR_ASSERT(is_planar);
    ok = ok && wr_build_block_tree(topology, rotation, problem->entrance, scratch, &tree) &&
         wr_schedule_growth(&tree, scratch, &schedule) &&
         wr_init_router(&router, problem, scratch, budget) &&
         wr_place_graph(problem, &tree, &schedule, &router) &&
         wr_realize_drawing(problem, &router, arena, plan);
    wr_arena_rewind(scratch, mark);
    return ok && wr_compact_floorplan(problem, plan, scratch, budget);
}
