#include "kinds/level/floorplan/constraints.h"

#include "base/heap.h"
#include "base/math.h"
#include "kinds/level/floorplan/topology.h"

/* An arc of the residual network. Arc 2i leads from the low to the high variable of constraint i,
 * and arc 2i + 1 back. */
typedef struct flow_arc {
    uint32_t head;
    uint32_t next; /* In the list of its tail. */
    int32_t gap;
    int32_t capacity; /* What remains of it. */
} flow_arc;

typedef struct flow_node {
    uint32_t first_arc;
    int32_t excess;
    uint32_t search; /* The search for which the following members are valid. */
    int32_t distance;
    uint32_t arrival;
} flow_node;

typedef struct flow_solver {
    int32_t *values;
    flow_node *nodes;
    flow_arc *arcs;
    wr_arena *scratch;
    wr_heap queue;
    uint32_t *settled; /* The nodes whose distance is final, in order. */
    uint32_t settled_count;
    uint32_t search;
    int64_t arc_visit_count;
} flow_solver;

/* Appends to the settled nodes all that tight arcs lead to from those at index `first` and later,
 * and queues their other neighbors. Stops at a node with a deficit and stores it in `*sink`.
 * Returns false if allocation fails. */
[[nodiscard]] static bool settle_tight_nodes(flow_solver *solver, uint32_t first, uint32_t *sink) {
    flow_node *nodes = solver->nodes;
    for (uint32_t i = first; i < solver->settled_count; i++) {
        uint32_t tail = solver->settled[i];
        int32_t tail_distance = nodes[tail].distance;
        for (uint32_t index = nodes[tail].first_arc; index != WR_NO_INDEX;
             index = solver->arcs[index].next) {
            const flow_arc *arc = &solver->arcs[index];
            flow_node *head = &nodes[arc->head];
            int32_t slack = solver->values[arc->head] - solver->values[tail] - arc->gap;
            solver->arc_visit_count++;
            if (arc->capacity == 0 ||
                (head->search == solver->search && head->distance <= tail_distance + slack)) {
                continue;
            }
            WR_ASSERT(slack >= 0);
            head->search = solver->search;
            head->distance = tail_distance + slack;
            head->arrival = index;
            if (slack == 0 && head->excess < 0) {
                *sink = arc->head;
                return true;
            }
            if (slack == 0) {
                solver->settled[solver->settled_count++] = arc->head;
            } else if (!wr_heap_push(&solver->queue, solver->scratch,
                                     (uint64_t)head->distance << 32 | arc->head)) {
                return false;
            }
        }
    }
    return true;
}

/* Stores in `*sink` the node with a deficit that is nearest `source`, by Dijkstra's algorithm.
 * Returns false if allocation fails. */
[[nodiscard]] static bool find_sink(flow_solver *solver, uint32_t source, uint32_t *sink) {
    solver->nodes[source].search = ++solver->search;
    solver->nodes[source].distance = 0;
    solver->queue.count = solver->settled_count = 0;
    *sink = WR_NO_INDEX;
    for (uint64_t key = source; *sink == WR_NO_INDEX; key = wr_heap_pop(&solver->queue)) {
        const flow_node *node = &solver->nodes[(uint32_t)key];
        if ((uint64_t)node->distance != key >> 32) {
            continue;
        }
        if (node->excess < 0) {
            *sink = (uint32_t)key;
            break;
        }
        solver->settled[solver->settled_count++] = (uint32_t)key;
        if (!settle_tight_nodes(solver, solver->settled_count - 1, sink)) {
            return false;
        }
        if (*sink != WR_NO_INDEX) {
            break;
        }
    }
    return true;
}

/* Moves the settled nodes so that the shortest path from `source` to `sink` is tight, and sends as
 * much flow along it as it can take. */
static void augment_path(flow_solver *solver, uint32_t source, uint32_t sink) {
    flow_node *nodes = solver->nodes;
    flow_arc *arcs = solver->arcs;
    for (uint32_t i = 0; i < solver->settled_count; i++) {
        uint32_t node = solver->settled[i];
        solver->values[node] += nodes[sink].distance - nodes[node].distance;
    }
    int32_t amount = WR_MIN(nodes[source].excess, -nodes[sink].excess);
    for (uint32_t node = sink; node != source; node = arcs[nodes[node].arrival ^ 1].head) {
        amount = WR_MIN(amount, arcs[nodes[node].arrival].capacity);
    }
    for (uint32_t node = sink; node != source; node = arcs[nodes[node].arrival ^ 1].head) {
        arcs[nodes[node].arrival].capacity -= amount;
        arcs[nodes[node].arrival ^ 1].capacity += amount;
    }
    nodes[source].excess -= amount;
    nodes[sink].excess += amount;
}

/* Adds the arcs of `constraint`, which has `index`. The initial flow saturates it if it is
 * violated, and balances its tension if it is tight. */
static void add_arcs(flow_solver *solver, uint32_t index, wr_constraint constraint) {
    flow_node *low = &solver->nodes[constraint.low];
    flow_node *high = &solver->nodes[constraint.high];
    int32_t slack =
        solver->values[constraint.high] - solver->values[constraint.low] - constraint.gap;
    WR_ASSERT(slack >= 0 || constraint.penalty != WR_HARD_CONSTRAINT);
    int32_t flow = slack < 0 ? constraint.penalty : slack == 0 ? constraint.tension : 0;
    low->excess += constraint.tension - flow;
    high->excess -= constraint.tension - flow;
    flow_arc *arcs = &solver->arcs[2 * (size_t)index];
    arcs[0] =
        (flow_arc){constraint.high, low->first_arc, constraint.gap, constraint.penalty - flow};
    arcs[1] = (flow_arc){constraint.low, high->first_arc, -constraint.gap, flow};
    low->first_arc = 2 * index;
    high->first_arc = 2 * index + 1;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): `values` is written through `solver` */
bool wr_solve_constraints(int32_t *values, uint32_t value_count, const wr_constraint *constraints,
                          uint32_t constraint_count, wr_arena *scratch, wr_budget *budget) {
    flow_solver solver = {.values = values, .scratch = scratch};
    solver.nodes = WR_NEW(scratch, flow_node, value_count);
    solver.arcs = WR_NEW(scratch, flow_arc, 2 * (size_t)constraint_count);
    solver.settled = WR_NEW(scratch, uint32_t, value_count);
    if (!solver.nodes || !solver.arcs || !solver.settled) {
        return false;
    }
    for (uint32_t i = 0; i < value_count; i++) {
        solver.nodes[i] = (flow_node){.first_arc = WR_NO_INDEX};
    }
    for (uint32_t i = 0; i < constraint_count; i++) {
        add_arcs(&solver, i, constraints[i]);
    }
    for (uint32_t source = 0; source < value_count; source++) {
        while (solver.nodes[source].excess > 0) {
            uint32_t sink = 0;
            solver.arc_visit_count = 0;
            if (!find_sink(&solver, source, &sink) ||
                !wr_budget_consume(budget, solver.arc_visit_count)) {
                return false;
            }
            augment_path(&solver, source, sink);
        }
    }
    return true;
}
