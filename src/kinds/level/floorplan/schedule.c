#include "kinds/level/floorplan/schedule.h"

#include "base/sort.h"

/* An entry of the explicit stack: a block to continue, or a node whose child blocks to add. */
typedef struct growth_task {
    uint32_t index;
    bool is_block;
} growth_task;

typedef struct scheduler {
    const wr_block_tree *tree;
    wr_arena *arena;
    wr_schedule *schedule;
    WR_ARRAY(growth_task) tasks;
    wr_sort_entry *order; /* A buffer with an entry for each node. */
    bool *is_edge_added, *is_block_started, *is_node_expanded;
    uint32_t *contact_steps; /* By face: the first step that added one of its edges. */
} scheduler;

[[nodiscard]] static bool push_task(scheduler *state, uint32_t index, bool is_block) {
    return WR_PUSH(state->arena, &state->tasks, (growth_task){index, is_block});
}

static bool is_added(const scheduler *state, uint32_t half_edge) {
    return state->is_edge_added[half_edge / 2];
}

/* Appends `step` to the schedule. Returns false if allocation fails. */
[[nodiscard]] static bool add_step(scheduler *state, wr_growth_step step) {
    const wr_block_tree *tree = state->tree;
    uint32_t half_edge = step.first;
    for (uint32_t i = 0; i < step.edge_count; i++, half_edge = tree->next_in_face[half_edge]) {
        uint32_t *contact_step = &state->contact_steps[tree->face_indices[half_edge ^ 1]];
        state->is_edge_added[half_edge / 2] = true;
        *contact_step =
            *contact_step == WR_NO_INDEX ? (uint32_t)state->schedule->count : *contact_step;
    }
    state->contact_steps[tree->face_indices[step.first]] = WR_NO_INDEX;
    return WR_PUSH(state->arena, state->schedule, step);
}

/* Returns the run of missing half-edges that starts at `first`, which is the whole face if it has
 * no added edge. */
static wr_growth_step trace_ear(const scheduler *state, uint32_t first) {
    const uint32_t *next = state->tree->next_in_face;
    wr_growth_step ear = {first, first, 1};
    for (; next[ear.last] != first && !is_added(state, next[ear.last]); ear.edge_count++) {
        ear.last = next[ear.last];
    }
    return ear;
}

/* Returns whether a node of the block of `half_edge` has been added, given that it is the head of
 * `half_edge`. */
static bool is_head_added(const scheduler *state, uint32_t half_edge) {
    uint32_t other = half_edge;
    do {
        other = state->tree->next_in_face[other] ^ 1;
    } while (other != half_edge && !is_added(state, other));
    return is_added(state, other);
}

/* Stores in `*ear` the missing edges of `face`. Returns false if they are not one path of new
 * nodes, so that adding them would enclose another face. */
static bool find_ear(const scheduler *state, uint32_t face, wr_growth_step *ear) {
    const wr_block_tree *tree = state->tree;
    uint32_t first = tree->faces[face].half_edge;
    uint32_t start = WR_NO_INDEX;
    uint32_t half_edge = first;
    do {
        uint32_t next = tree->next_in_face[half_edge];
        if (!is_added(state, next) && is_head_added(state, half_edge)) {
            if (start != WR_NO_INDEX) {
                return false;
            }
            start = next;
        }
        half_edge = next;
    } while (half_edge != first);
    WR_ASSERT(start != WR_NO_INDEX);
    *ear = trace_ear(state, start);
    return true;
}

/* Returns the next ear of `block`: a single edge if there is one, and otherwise that of the face
 * that has been adjacent to the drawing for longest. It has no edges if `block` is complete. */
static wr_growth_step choose_ear(const scheduler *state, const wr_block *block) {
    const wr_block_tree *tree = state->tree;
    wr_growth_step best = {};
    uint32_t best_contact_step = WR_NO_INDEX;
    for (uint32_t face = block->first_face; face != WR_NO_INDEX && best.edge_count != 1;
         face = tree->faces[face].next_face) {
        uint32_t contact_step = state->contact_steps[face];
        wr_growth_step ear;
        if (contact_step != WR_NO_INDEX && face != tree->face_indices[block->outer_edge] &&
            find_ear(state, face, &ear) &&
            (ear.edge_count == 1 || contact_step < best_contact_step)) {
            best = ear;
            best_contact_step = contact_step;
        }
    }
    return best;
}

/* Adds the next ear of block `index`, or first schedules the expansion of a node that the ear would
 * enclose. Returns false if allocation fails. */
[[nodiscard]] static bool continue_block(scheduler *state, uint32_t index) {
    const wr_block_tree *tree = state->tree;
    wr_growth_step ear = choose_ear(state, &tree->blocks[index]);
    if (ear.edge_count == 0) {
        return true;
    }
    if (!push_task(state, index, true)) {
        return false;
    }
    for (uint32_t half_edge = tree->next_in_face[ear.last];
         tree->next_in_face[half_edge] != ear.first; half_edge = tree->next_in_face[half_edge]) {
        uint32_t node = wr_get_head(tree->topology, half_edge);
        if (!state->is_node_expanded[node] && tree->first_blocks[node] != WR_NO_INDEX) {
            return push_task(state, node, false);
        }
    }
    return add_step(state, ear);
}

/* Adds the first face of block `index`. Schedules the rest of the block, then its root's other
 * blocks, and then the expansion of its outer nodes, lightest first. Returns false if allocation
 * fails. */
[[nodiscard]] static bool start_block(scheduler *state, uint32_t index) {
    const wr_block_tree *tree = state->tree;
    const wr_block *block = &tree->blocks[index];
    size_t count = 0;
    for (uint32_t half_edge = tree->next_in_face[block->outer_edge]; half_edge != block->outer_edge;
         half_edge = tree->next_in_face[half_edge]) {
        uint32_t node = tree->topology->tails[half_edge];
        state->order[count++] = (wr_sort_entry){tree->weights[node], node};
    }
    bool ok = wr_sort_entries(state->order, count, state->arena);
    while (ok && count > 0) {
        ok = push_task(state, state->order[--count].index, false);
    }
    state->is_block_started[index] = true;
    return ok && push_task(state, block->root, false) && push_task(state, index, true) &&
           add_step(state, trace_ear(state, tree->next_in_face[block->outer_edge ^ 1]));
}

/* Starts the next cyclic block of `node`. If none is left, adds its bridges and schedules the
 * expansion of their heads, lightest first. Returns false if allocation fails. */
[[nodiscard]] static bool expand_node(scheduler *state, uint32_t node) {
    const wr_block_tree *tree = state->tree;
    if (state->is_node_expanded[node]) {
        return true;
    }
    for (uint32_t i = tree->first_blocks[node]; i != WR_NO_INDEX; i = tree->blocks[i].next_block) {
        if (!state->is_block_started[i] && !wr_is_bridge(tree, tree->blocks[i].outer_edge)) {
            return start_block(state, i);
        }
    }
    state->is_node_expanded[node] = true;
    for (uint32_t i = tree->first_blocks[node]; i != WR_NO_INDEX; i = tree->blocks[i].next_block) {
        uint32_t half_edge = tree->blocks[i].outer_edge;
        if (wr_is_bridge(tree, half_edge) &&
            (!add_step(state, (wr_growth_step){half_edge, half_edge, 1}) ||
             !push_task(state, wr_get_head(tree->topology, half_edge), false))) {
            return false;
        }
    }
    return true;
}

bool wr_schedule_growth(const wr_block_tree *tree, wr_arena *arena, wr_schedule *schedule) {
    const wr_topology *topology = tree->topology;
    scheduler state = {.tree = tree, .arena = arena, .schedule = schedule};
    *schedule = (wr_schedule){};
    state.order = WR_NEW(arena, wr_sort_entry, topology->node_count);
    state.is_edge_added = WR_NEW_ZEROED(arena, bool, topology->edge_count);
    state.is_block_started = WR_NEW_ZEROED(arena, bool, tree->block_count);
    state.is_node_expanded = WR_NEW_ZEROED(arena, bool, topology->node_count);
    state.contact_steps = wr_allocate_indices(arena, tree->face_count);
    bool ok = state.order && state.is_edge_added && state.is_block_started &&
              state.is_node_expanded && state.contact_steps && push_task(&state, tree->root, false);
    while (ok && state.tasks.count > 0) {
        growth_task task = state.tasks.items[--state.tasks.count];
        ok = task.is_block ? continue_block(&state, task.index) : expand_node(&state, task.index);
    }
    return ok;
}
