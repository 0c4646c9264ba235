#include "kinds/level/floorplan/blocks.h"

#include "base/math.h"
#include "base/union_find.h"

/* What a node adds to the score of an outer face: a constant, and its weight up to a limit. */
static constexpr uint32_t NODE_SCORE = 2;
static constexpr uint32_t MAX_WEIGHT_SCORE = 8;

/* Adds the face that consists of the `length` half-edges of `cycle`. */
static void add_face(wr_block_tree *tree, const uint32_t *cycle, uint32_t length) {
    for (uint32_t i = 0; i < length; i++) {
        uint32_t next = cycle[(i + 1) % length];
        tree->face_indices[cycle[i]] = tree->face_count;
        tree->next_in_face[cycle[i]] = next;
        tree->previous_in_face[next] = cycle[i];
    }
    tree->faces[tree->face_count++] = (wr_block_face){.half_edge = cycle[0]};
}

/* Finds the faces of the blocks. They are the simple cycles into which the boundary of a face of
 * the whole graph splits wherever it returns to a node. Returns false if allocation fails. */
[[nodiscard]] static bool trace_faces(wr_block_tree *tree, wr_rotation rotation, wr_arena *arena) {
    const wr_topology *topology = tree->topology;
    uint32_t *path = WR_NEW(arena, uint32_t, topology->node_count);
    uint32_t *path_positions = wr_allocate_indices(arena, topology->node_count);
    if (!path || !path_positions) {
        return false;
    }
    for (uint32_t first = 0; first < 2 * topology->edge_count; first++) {
        uint32_t length = 0;
        for (uint32_t half_edge = first; tree->face_indices[half_edge] == WR_NO_INDEX;
             half_edge = rotation.next[half_edge ^ 1]) {
            path_positions[topology->tails[half_edge]] = length;
            path[length++] = half_edge;
            uint32_t start = path_positions[wr_get_head(topology, half_edge)];
            if (start != WR_NO_INDEX) {
                add_face(tree, path + start, length - start);
                while (length > start) {
                    path_positions[topology->tails[path[--length]]] = WR_NO_INDEX;
                }
            }
        }
    }
    return true;
}

/* Groups the faces that share an edge into blocks. Returns false if allocation fails. */
[[nodiscard]] static bool group_faces(wr_block_tree *tree, wr_arena *arena) {
    wr_union_find sets;
    uint32_t *block_indices = wr_allocate_indices(arena, tree->face_count);
    if (!block_indices || !wr_union_find_init(&sets, arena, tree->face_count)) {
        return false;
    }
    for (size_t i = 0; i < tree->topology->edge_count; i++) {
        wr_unite_sets(&sets, tree->face_indices[2 * i], tree->face_indices[2 * i + 1]);
    }
    for (uint32_t face = 0; face < tree->face_count; face++) {
        uint32_t *block = &block_indices[wr_find_set(&sets, face)];
        if (*block == WR_NO_INDEX) {
            *block = tree->block_count++;
            tree->blocks[*block].first_face = WR_NO_INDEX;
        }
        tree->faces[face].block = *block;
        tree->faces[face].next_face = tree->blocks[*block].first_face;
        tree->blocks[*block].first_face = face;
    }
    return true;
}

/* Makes `root` the root of `tree`, and computes the roots, parents and weights that follow. */
static void set_root(wr_block_tree *tree, uint32_t root, wr_node_search *search) {
    const wr_topology *topology = tree->topology;
    tree->root = root;
    wr_search_nodes(topology, root, NULL, search);
    for (uint32_t i = 0; i < tree->block_count; i++) {
        tree->blocks[i].root = WR_NO_INDEX;
        tree->blocks[i].weight = 0;
    }
    tree->parent_blocks[root] = WR_NO_INDEX;
    tree->weights[root] = 1;
    for (uint32_t i = 1; i < search->count; i++) {
        uint32_t node = search->order[i];
        uint32_t arrival = search->arrivals[node];
        tree->weights[node] = 1;
        tree->parent_blocks[node] = tree->faces[tree->face_indices[arrival]].block;
        wr_block *block = &tree->blocks[tree->parent_blocks[node]];
        block->root = block->root == WR_NO_INDEX ? topology->tails[arrival] : block->root;
    }
    for (uint32_t i = search->count; i-- > 1;) {
        uint32_t node = search->order[i];
        wr_block *block = &tree->blocks[tree->parent_blocks[node]];
        block->weight += tree->weights[node];
        tree->weights[block->root] += tree->weights[node];
    }
}

/* A candidate for the outer face of a block. */
typedef struct face_choice {
    uint32_t half_edge;
    uint32_t score;
} face_choice;

/* Returns the face of `block` whose nodes need the most space around them. Unless `node` is
 * WR_NO_INDEX, the face contains `node` and the result's half-edge leaves it. */
static face_choice choose_outer_face(const wr_block_tree *tree, const wr_block *block,
                                     uint32_t node) {
    face_choice best = {};
    for (uint32_t face = block->first_face; face != WR_NO_INDEX;
         face = tree->faces[face].next_face) {
        uint32_t first = tree->faces[face].half_edge;
        face_choice choice = {node == WR_NO_INDEX ? first : WR_NO_INDEX, 0};
        uint32_t half_edge = first;
        do {
            uint32_t tail = tree->topology->tails[half_edge];
            choice.half_edge = tail == node ? half_edge : choice.half_edge;
            choice.score += NODE_SCORE;
            choice.score += tail == block->root ? 1 : WR_MIN(tree->weights[tail], MAX_WEIGHT_SCORE);
            half_edge = tree->next_in_face[half_edge];
        } while (half_edge != first);
        best = choice.half_edge != WR_NO_INDEX && choice.score > best.score ? choice : best;
    }
    return best;
}

/* Returns the current root, or a node on the face that gains most by becoming an outer face if it
 * scores more than twice as much as the outer face that its block would otherwise have. */
static uint32_t choose_root(const wr_block_tree *tree) {
    uint32_t root = tree->root;
    uint32_t max_gain = 0;
    for (uint32_t i = 0; i < tree->block_count; i++) {
        const wr_block *block = &tree->blocks[i];
        face_choice best = choose_outer_face(tree, block, WR_NO_INDEX);
        uint32_t threshold = 2 * choose_outer_face(tree, block, block->root).score;
        if (best.score > threshold + max_gain) {
            max_gain = best.score - threshold;
            root = tree->topology->tails[best.half_edge];
        }
    }
    return root;
}

/* Inserts block `index` into the list of its root, after all heavier blocks. */
static void link_block(wr_block_tree *tree, uint32_t index) {
    wr_block *block = &tree->blocks[index];
    uint32_t *link = &tree->first_blocks[block->root];
    while (*link != WR_NO_INDEX && tree->blocks[*link].weight > block->weight) {
        link = &tree->blocks[*link].next_block;
    }
    block->next_block = *link;
    *link = index;
}

bool wr_build_block_tree(const wr_topology *topology, wr_rotation rotation, uint32_t preferred_root,
                         wr_arena *arena, wr_block_tree *tree) {
    size_t half_edge_count = 2 * (size_t)topology->edge_count;
    wr_node_search search;
    *tree = (wr_block_tree){.topology = topology};
    tree->faces = WR_NEW(arena, wr_block_face, topology->edge_count);
    tree->blocks = WR_NEW(arena, wr_block, topology->node_count);
    tree->face_indices = wr_allocate_indices(arena, half_edge_count);
    tree->next_in_face = WR_NEW(arena, uint32_t, half_edge_count);
    tree->previous_in_face = WR_NEW(arena, uint32_t, half_edge_count);
    tree->first_blocks = wr_allocate_indices(arena, topology->node_count);
    tree->parent_blocks = WR_NEW(arena, uint32_t, topology->node_count);
    tree->weights = WR_NEW(arena, uint32_t, topology->node_count);
    if (!tree->faces || !tree->blocks || !tree->face_indices || !tree->next_in_face ||
        !tree->previous_in_face || !tree->first_blocks || !tree->parent_blocks || !tree->weights ||
        !wr_init_node_search(&search, arena, topology) || !trace_faces(tree, rotation, arena) ||
        !group_faces(tree, arena)) {
        return false;
    }
    set_root(tree, preferred_root, &search);
    set_root(tree, choose_root(tree), &search);
    for (uint32_t i = 0; i < tree->block_count; i++) {
        wr_block *block = &tree->blocks[i];
        block->outer_edge = choose_outer_face(tree, block, block->root).half_edge;
        link_block(tree, i);
    }
    return true;
}
