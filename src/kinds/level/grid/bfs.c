/* Open floor has many shortest paths, and it suffices to follow those that go north or south before
 * they go west or east (the canonical ordering of Sturtevant and Rabin). Most cells are then
 * enqueued only once, so a move is enqueued without testing whether its target was visited. */
#include "kinds/level/grid/bfs.h"

#include <string.h>

constexpr size_t INITIAL_QUEUE_CAPACITY = 1024;

/* In moves. Only a level that is larger than the cache has a queue this long for most of a search.
 */
constexpr ptrdiff_t PREFETCH_DISTANCE = 32;

/* A step into a cell, encoded as four times the cell's index plus the direction. */
typedef uint32_t move;

/* The moves through one combination of exits, relative to the cell that they leave. All four
 * entries are always copied, which needs no branch. */
typedef struct move_set {
    move moves[4];
} move_set;

/* Precomputed values for moves in one direction. */
typedef struct direction_info {
    uint32_t offset;       /* What the move adds to a cell index. */
    uint8_t forward_exits; /* All exits except the one back. */
    /* Shifts an exit mask so that the open corners behind the move line up with the north and south
     * exits. For a vertical move it shifts the whole mask out. */
    uint8_t rear_corner_shift;
    uint8_t entry_bit; /* The direction's bit in `branch_entries`. */
} direction_info;

typedef struct search_state {
    const uint8_t *exits, *branch_entries;
    direction_info directions[4];
    move_set move_sets[WR_EXIT_BITS + 1];
    uint8_t move_counts[WR_EXIT_BITS + 1];
    WR_ARRAY(move) queue;
} search_state;

/* Fills `directions`, and `move_sets` and `move_counts` for each combination of exits. */
static void init_tables(search_state *search, wr_index_offsets offsets) {
    static const uint8_t rear_corner_shifts[] = {3, 8, 4, 8};
    for (wr_direction direction = 0; direction < 4; direction++) {
        search->directions[direction] =
            (direction_info){offsets.by_direction[direction],
                             (uint8_t)(WR_EXIT_BITS ^ 1 << wr_rotate_clockwise(direction, 2)),
                             rear_corner_shifts[direction], (uint8_t)(1 << direction)};
        for (unsigned lower_exits = 0; lower_exits < 1U << direction; lower_exits++) {
            unsigned exits = lower_exits | 1U << direction;
            search->move_sets[exits] = search->move_sets[lower_exits];
            search->move_sets[exits].moves[search->move_counts[lower_exits]] =
                4 * offsets.by_direction[direction] + direction;
            search->move_counts[exits] = search->move_counts[lower_exits] + 1;
        }
    }
}

/* Returns the exits in the mask `exits` to follow after an `incoming` move: not the one back, nor a
 * turn around an open corner, whose target a canonical path reaches by turning first. */
static inline unsigned get_canonical_exits(unsigned exits, const direction_info *incoming) {
    constexpr unsigned VERTICAL_EXITS = 1 << WR_TO_NORTH | 1 << WR_TO_SOUTH;
    return exits & incoming->forward_exits &
           ~(exits >> incoming->rear_corner_shift & VERTICAL_EXITS);
}

/* Writes the moves through `exits` of the cell with index `cell` at `tail`, which must have
 * capacity for four. Returns the new tail. */
static inline move *enqueue_moves(const search_state *search, uint32_t cell, unsigned exits,
                                  move *tail) {
    move_set moves = search->move_sets[exits];
    for (int i = 0; i < 4; i++) {
        moves.moves[i] += 4 * cell;
    }
    memcpy(tail, &moves, sizeof moves);
    return tail + search->move_counts[exits];
}

/* Processes moves until the queue is empty or the queue or `bfs->branches` needs to grow, then
 * shifts the remaining moves to the front of the queue. */
static void process_queue(search_state *search, wr_bfs *bfs) {
    const uint8_t *exits = search->exits;
    const uint8_t *branch_entries = search->branch_entries;
    wr_bfs_visit *visits = bfs->visits;
    wr_bfs_branch *branches = bfs->branches.items;
    move *head = search->queue.items;
    move *tail = head + search->queue.count;
    const move *max_tail = head + search->queue.capacity - 4;
    for (; head < tail && tail <= max_tail; head++) {
        if (tail - head > PREFETCH_DISTANCE) {
            uint32_t later_cell = head[PREFETCH_DISTANCE] / 4;
            __builtin_prefetch(&visits[later_cell]);
            __builtin_prefetch(&exits[later_cell]);
            __builtin_prefetch(&(branch_entries ? branch_entries : exits)[later_cell]);
        }
        uint32_t cell = *head / 4;
        const direction_info *incoming = &search->directions[*head % 4];
        if (visits[cell].distance != WR_UNREACHED) {
            continue;
        }
        wr_bfs_visit visit = visits[cell - incoming->offset];
        if (branch_entries && branch_entries[cell] & incoming->entry_bit) {
            if (bfs->branches.count == bfs->branches.capacity) {
                break;
            }
            branches[bfs->branches.count] = (wr_bfs_branch){visit.branch, 0};
            visit.branch = (uint32_t)bfs->branches.count++;
        }
        visit.distance++;
        visits[cell] = visit;
        branches[visit.branch].cell_count++;
        tail = enqueue_moves(search, cell, get_canonical_exits(exits[cell], incoming), tail);
    }
    search->queue.count = (size_t)(tail - head);
    memmove(search->queue.items, head, search->queue.count * sizeof *head);
}

bool wr_run_bfs(const wr_level *level, const uint8_t *exit_masks, const uint8_t *branch_entries,
                wr_cell start, wr_arena *arena, wr_bfs *bfs) {
    size_t cell_count = (size_t)level->width * (size_t)level->height;
    search_state search = {.exits = exit_masks, .branch_entries = branch_entries};
    *bfs = (wr_bfs){.visits = WR_NEW(arena, wr_bfs_visit, cell_count)};
    if (!bfs->visits || !WR_PUSH(arena, &bfs->branches, (wr_bfs_branch){.cell_count = 1}) ||
        !WR_RESERVE(arena, &search.queue, INITIAL_QUEUE_CAPACITY)) {
        return false;
    }
    memset(bfs->visits, 0xff, cell_count * sizeof *bfs->visits);
    init_tables(&search, wr_get_index_offsets((uint32_t)level->width));
    uint32_t start_index = wr_get_cell_index(level, start);
    bfs->visits[start_index] = (wr_bfs_visit){0, 0};
    search.queue.count =
        (size_t)(enqueue_moves(&search, start_index, exit_masks[start_index] & WR_EXIT_BITS,
                               search.queue.items) -
                 search.queue.items);
    while (search.queue.count > 0) {
        if (!WR_RESERVE(arena, &search.queue, 2 * search.queue.count) ||
            !WR_RESERVE(arena, &bfs->branches, bfs->branches.count + 1)) {
            return false;
        }
        process_queue(&search, bfs);
    }
    return true;
}
