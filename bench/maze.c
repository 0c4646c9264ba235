/* Benchmarks mazes against the textbook algorithms and a tuned backtracker, and one level of a
 * world against a standalone undercity. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <warren/world.h>

#include "bench.h"
#include "support/task_runners.h"

/* A cell is one byte, with one bit for its east edge and one for its south edge. */
constexpr uint8_t EAST = 1;
constexpr uint8_t SOUTH = 2;

/* 2^64 divided by the golden ratio: the increment of SplitMix64. */
constexpr uint64_t GOLDEN_GAMMA = 0x9e3779b97f4a7c15U;

/* A square maze of `side` x `side` cells, for the peer algorithms. */
typedef struct textbook_maze {
    uint32_t side;
    uint8_t *cells;
    uint64_t random_state;
    bool stores_walls; /* A set bit is a wall. Otherwise it is a passage. */
} textbook_maze;

/* The context of both sides of a row. */
typedef struct maze_job {
    uint32_t side;
    bool writes_text;
    const char *split;     /* Warren's splitter. */
    size_t worker_count;   /* Warren's thread count; 0 for no task runner. */
    warren_recipe *recipe; /* Set by report_maze. */
} maze_job;

/* Receives one cell of each maze, so that the compiler cannot eliminate the generation. */
static volatile uint8_t result_sink;

/* Receives each line of text, so that the compiler cannot eliminate the formatting. */
static void discard_line(const char *line) {
    __asm__ volatile("" : : "r"(line) : "memory");
}

static void *allocate_or_abort(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        abort();
    }
    return memory;
}

/* Returns a random integer in [0, `count`). Uses SplitMix64, and a multiplication instead of the
 * slower modulo. */
static uint32_t sample_index(textbook_maze *maze, uint32_t count) {
    uint64_t bits = maze->random_state += GOLDEN_GAMMA;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)(((bits ^ bits >> 31) >> 32) * count >> 32);
}

/* Returns a zeroed maze for `job`, seeded with `iteration`. */
static textbook_maze create_maze(const maze_job *job, unsigned iteration) {
    return (textbook_maze){job->side, allocate_or_abort(job->side, job->side), iteration};
}

/* Formats `maze` as Warren's text format does, two lines for each row of cells, and discards each
 * line as Warren's sink does. */
static void write_text(const textbook_maze *maze) {
    size_t side = maze->side;
    size_t length = 2 * side + 2;
    char *line = allocate_or_abort(length, 1);
    uint8_t inversion = maze->stores_walls ? 0 : EAST | SOUTH;
    memset(line, '#', length - 1);
    line[length - 1] = '\n';
    for (const uint8_t *row = maze->cells; row < maze->cells + side * side; row += side) {
        for (size_t x = 0; x < side; x++) {
            line[2 * x + 1] = '.';
            line[2 * x + 2] = (row[x] ^ inversion) & EAST ? '#' : '.';
        }
        line[2 * side] = '#';
        discard_line(line);
        inversion = row + side < maze->cells + side * side ? inversion : EAST | SOUTH;
        for (size_t x = 0; x < side; x++) {
            line[2 * x + 1] = (row[x] ^ inversion) & SOUTH ? '#' : '.';
            line[2 * x + 2] = '#';
        }
        discard_line(line);
    }
    free(line);
}

/* Writes `maze` if `job` includes that, copies a random cell to `result_sink` and frees the
 * cells. */
static void finish_maze(const maze_job *job, textbook_maze *maze) {
    if (job->writes_text) {
        write_text(maze);
    }
    result_sink = maze->cells[sample_index(maze, maze->side * maze->side)];
    free(maze->cells);
}

/* Returns the root of `cell` in the union-find forest `parents`, with path halving. */
static uint32_t find_root(uint32_t *parents, uint32_t cell) {
    while (parents[cell] != cell) {
        cell = parents[cell] = parents[parents[cell]];
    }
    return cell;
}

/* Stores the interior edges of `maze` in `edges` in random order and returns their count. An
 * edge is 2 * cell for the cell's east edge and 2 * cell + 1 for its south edge. */
static size_t shuffle_edges(textbook_maze *maze, uint32_t *edges) {
    uint32_t count = 0;
    for (uint32_t y = 0, cell = 0; y < maze->side; y++) {
        for (uint32_t x = 0; x < maze->side; x++, cell++) {
            if (x + 1 < maze->side) {
                edges[count++] = 2 * cell;
            }
            if (y + 1 < maze->side) {
                edges[count++] = 2 * cell + 1;
            }
        }
    }
    for (uint32_t remaining_count = count; remaining_count > 1; remaining_count--) {
        uint32_t other = sample_index(maze, remaining_count);
        uint32_t edge = edges[other];
        edges[other] = edges[remaining_count - 1];
        edges[remaining_count - 1] = edge;
    }
    return count;
}

/* A bench_function that runs Kruskal's algorithm: shuffles all edges, then unites by size until
 * one set remains. `job` is a maze_job. */
static void run_kruskal(void *job, unsigned iteration) {
    textbook_maze maze = create_maze(job, iteration);
    uint32_t area = maze.side * maze.side;
    uint32_t *edges = allocate_or_abort(area, 2 * sizeof *edges);
    uint32_t *parents = allocate_or_abort(area, sizeof *parents);
    uint32_t *sizes = allocate_or_abort(area, sizeof *sizes);
    for (uint32_t cell = 0; cell < area; cell++) {
        parents[cell] = cell;
        sizes[cell] = 1;
    }
    size_t count = shuffle_edges(&maze, edges);
    for (size_t i = 0, set_count = area; i < count && set_count > 1; i++) {
        uint32_t cell = edges[i] / 2;
        uint32_t first_root = find_root(parents, cell);
        uint32_t second_root = find_root(parents, cell + (edges[i] % 2 ? maze.side : 1));
        if (first_root != second_root) {
            uint32_t larger = sizes[first_root] < sizes[second_root] ? second_root : first_root;
            uint32_t smaller = first_root ^ second_root ^ larger;
            parents[smaller] = larger;
            sizes[larger] += sizes[smaller];
            maze.cells[cell] |= edges[i] % 2 ? SOUTH : EAST;
            set_count--;
        }
    }
    free(edges);
    free(parents);
    free(sizes);
    finish_maze(job, &maze);
}

/* Recursively divides the `width` x `height` cells whose top left cell is `corner`. The
 * distributions match the maze recipe's: the axis is weighted by length, and the wall's offset
 * and its opening are uniform. */
static void divide_rectangle(textbook_maze *maze, uint8_t *corner, uint32_t width,
                             uint32_t height) {
    if (width < 2 || height < 2) {
        return;
    }
    size_t stride = maze->side;
    if (sample_index(maze, width + height) < width) {
        uint32_t offset = 1 + sample_index(maze, width - 1);
        for (uint32_t y = 0; y < height; y++) {
            corner[y * stride + offset - 1] |= EAST;
        }
        corner[sample_index(maze, height) * stride + offset - 1] ^= EAST;
        divide_rectangle(maze, corner, offset, height);
        divide_rectangle(maze, corner + offset, width - offset, height);
    } else {
        uint32_t offset = 1 + sample_index(maze, height - 1);
        uint8_t *wall = corner + (offset - 1) * stride;
        for (uint32_t x = 0; x < width; x++) {
            wall[x] |= SOUTH;
        }
        wall[sample_index(maze, width)] ^= SOUTH;
        divide_rectangle(maze, corner, width, offset);
        divide_rectangle(maze, corner + offset * stride, width, height - offset);
    }
}

/* A bench_function that generates a maze by recursive division. `job` is a maze_job. */
static void run_division(void *job, unsigned iteration) {
    textbook_maze maze = create_maze(job, iteration);
    maze.stores_walls = true;
    divide_rectangle(&maze, maze.cells, maze.side, maze.side);
    finish_maze(job, &maze);
}

/* The directions of the backtracker. The opposite of a direction differs in the lowest bit. */
enum { TO_WEST, TO_EAST, TO_NORTH, TO_SOUTH, DIRECTION_COUNT };

constexpr unsigned ALL_DIRECTIONS = (1 << DIRECTION_COUNT) - 1;

/* Every possible number of unvisited neighbors divides this. */
constexpr unsigned CHOICE_COUNT = 12;

/* The backtracker's move, by a random number below CHOICE_COUNT and the mask of visited
 * neighbors. */
typedef struct move_table {
    ptrdiff_t steps[CHOICE_COUNT][ALL_DIRECTIONS + 1];
    uint8_t directions[CHOICE_COUNT][ALL_DIRECTIONS + 1];
} move_table;

/* Returns the moves for cells whose neighbors are `steps` away. */
static move_table make_move_table(const ptrdiff_t steps[DIRECTION_COUNT]) {
    move_table table = {};
    for (unsigned visited = 0; visited < ALL_DIRECTIONS; visited++) {
        unsigned direction = 0;
        for (unsigned choice = 0; choice < CHOICE_COUNT; choice++) {
            do {
                direction = (direction + 1) % DIRECTION_COUNT;
            } while (visited >> direction & 1);
            table.steps[choice][visited] = steps[direction];
            table.directions[choice][visited] = (uint8_t)direction;
        }
    }
    return table;
}

/* A bench_function that runs a depth-first search, tuned for latency. The low bits of a cell are
 * the mask of its visited neighbors, so a step is two dependent loads, and the high bits are the
 * direction in which it was entered. `job` is a maze_job without text. */
static void run_backtracker(void *job, unsigned iteration) {
    ptrdiff_t side = ((const maze_job *)job)->side;
    ptrdiff_t stride = side + 2;
    const ptrdiff_t steps[] = {-1, 1, -stride, stride};
    const move_table moves = make_move_table(steps);
    uint8_t *cells = allocate_or_abort((size_t)stride, (size_t)stride);
    uint8_t *stack = allocate_or_abort((size_t)side, (size_t)side);
    uint8_t *cell = cells + stride + 1;
    for (ptrdiff_t i = 0; i < side; i++) {
        cell[i * stride] |= 1 << TO_WEST;
        cell[i * stride + side - 1] |= 1 << TO_EAST;
        cell[i] |= 1 << TO_NORTH;
        cell[(side - 1) * stride + i] |= 1 << TO_SOUTH;
    }
    cell[1] |= 1 << TO_WEST;
    cell[stride] |= 1 << TO_NORTH;
    uint64_t random_state = iteration;
    for (uint8_t *top = stack;;) {
        unsigned visited = *cell & ALL_DIRECTIONS;
        if (visited != ALL_DIRECTIONS) {
            random_state = random_state * 6364136223846793005U + 1; /* Knuth's multiplier. */
            uint64_t choice = (random_state >> 32) * CHOICE_COUNT >> 32;
            uint8_t direction = *top++ = moves.directions[choice][visited];
            cell += moves.steps[choice][visited];
            *cell |= (uint8_t)(direction << DIRECTION_COUNT);
            for (unsigned neighbor = 0; neighbor < DIRECTION_COUNT; neighbor++) {
                cell[steps[neighbor]] |= (uint8_t)(1 << (neighbor ^ 1));
            }
        } else if (top > stack) {
            cell -= steps[*--top];
        } else {
            break;
        }
    }
    result_sink = cells[random_state % (uint64_t)(stride * stride)];
    free(stack);
    free(cells);
}

/* A bench_function that does the maze_job at `context` with Warren. */
static void run_warren(void *context, unsigned iteration) {
    const maze_job *job = context;
    warren_map *map = bench_generate_map(job->recipe, iteration);
    if (job->writes_text) {
        bench_run_writer(&(bench_write_job){.map = map, .format = "text"}, iteration);
    }
    warren_map_free(map);
}

/* Prints a row that compares `peer` with Warren on `job`. */
static void report_maze(const char *label, maze_job job, bench_candidate peer,
                        double target_ratio) {
    char size[32];
    snprintf(size, sizeof size, "%ux%u", job.side, job.side);
    warren_setting settings[] = {{"size", size}, {"split", job.split}};
    warren_recipe_options options = {settings, 2,
                                     .task_runner = test_make_threaded_runner(job.worker_count)};
    job.recipe = warren_recipe_builtin("maze", &options, NULL);
    if (!job.recipe) {
        abort();
    }
    peer.context = &job;
    bench_report_row((bench_row){.label = label,
                                 .unit_count = (double)job.side * job.side,
                                 .unit = "cell",
                                 .warren = {.run = run_warren, .context = &job},
                                 .peer = peer,
                                 .target_ratio = target_ratio,
                                 .uses_wall_clock = job.worker_count > 1});
    warren_recipe_free(job.recipe);
}

/* Prints a row for a whole run of the command that writes a 1400x1400 maze by `split` as text. If
 * the environment variable BENCH_BASELINE is set, it is the path of version 0.1.0's command, which
 * is the peer. */
static void report_splitter_command(const char *split) {
    static const char format[] = "exec %s maze --size 1400x1400 --split %s --seed $1 --format text";
    char label[100];
    char command[128];
    char peer_command[128];
    snprintf(label, sizeof label, "Maze by %s, 1400x1400, as text, whole process", split);
    snprintf(command, sizeof command, format, "warren", split);
    snprintf(peer_command, sizeof peer_command, format, "\"$BENCH_BASELINE\"", split);
    bench_function *run_peer = getenv("BENCH_BASELINE") ? bench_run_command : NULL;
    bench_report_row((bench_row){.label = label,
                                 .unit_count = 1400 * 1400,
                                 .unit = "cell",
                                 .warren = {.run = bench_run_command, .context = command},
                                 .peer = {"Warren 0.1.0", run_peer, peer_command},
                                 .target_ratio = 4,
                                 .uses_wall_clock = true});
}

/* Prints a row for a whole run of the command that writes a hex maze of 120,000 cells as SVG, with
 * `flags`. The target is 0.6 of the time of `kruskal` on 1000x1000 square cells. */
static void report_hex_command(const char *method, const char *flags, bench_candidate kruskal) {
    char label[100];
    char command[128];
    snprintf(label, sizeof label, "Hex maze by %s, 120,000 cells, to SVG, whole process", method);
    snprintf(command, sizeof command,
             "exec warren maze --lattice hex --size 400x300 %s --seed $1 --format svg", flags);
    kruskal.context = &(maze_job){.side = 1000};
    bench_report_row((bench_row){.label = label,
                                 .warren = {.run = bench_run_command, .context = command},
                                 .peer = kruskal,
                                 .target_ratio = 1 / 0.6});
}

/* A bench_function that generates and frees a level at a pseudorandom position in the world
 * `recipe`. */
static void generate_world_level(void *recipe, unsigned iteration) {
    const int64_t side = (int64_t)1 << 60;
    uint64_t bits = iteration * GOLDEN_GAMMA;
    warren_place position = {(int64_t)(bits >> 4), (int64_t)(bits % (uint64_t)side)};
    warren_map *map = warren_world_level(recipe, "bench", position, NULL);
    if (!map) {
        abort();
    }
    warren_map_free(map);
}

/* Prints the row for a world's level. The target is at most 30 times the cost of a standalone
 * level, which is a ratio of at least 1/30. */
static void report_world(void) {
    warren_recipe *world = bench_compile_recipe("world", "size=80x50 span=8 tiers=20 theme=none");
    warren_recipe *standalone = bench_compile_recipe("undercity", "size=80x50 theme=none");
    bench_report_row((bench_row){.label = "One bare level of a world, 80x50, 20 tiers down",
                                 .warren = {NULL, generate_world_level, world},
                                 .peer = {"a lone undercity", bench_run_generator, standalone},
                                 .target_ratio = 1.0 / 30});
    warren_recipe_free(world);
    warren_recipe_free(standalone);
}

int main(void) {
    const bench_candidate kruskal = {"textbook Kruskal", run_kruskal};
    const bench_candidate recursion = {"plain recursion", run_division};
    const bench_candidate backtracker = {"tuned backtracker", run_backtracker};
    report_maze("Union-find maze, 1000x1000", (maze_job){1000, .split = "none"}, kruskal, 3);
    report_maze("Union-find maze, 10000x10000", (maze_job){10000, .split = "none"}, kruskal, 16);
    report_maze("Union-find maze, 6000x6000", (maze_job){6000, .split = "none"}, backtracker, 2.5);
    report_maze("Union-find maze, 6000x6000, on two threads",
                (maze_job){6000, .split = "none", .worker_count = 2}, backtracker, 4);
    report_maze("Union-find maze as text, 5000x5000",
                (maze_job){5000, .writes_text = true, .split = "none"}, kruskal, 8);
    report_maze("Division maze, 4000x4000", (maze_job){4000, .split = "bsp-tree"}, recursion, 3);
    report_maze("Division maze as text, 5000x5000",
                (maze_job){5000, .writes_text = true, .split = "bsp-tree"}, recursion, 3);
    report_splitter_command("growth");
    report_splitter_command("bent");
    report_hex_command("division", "", kruskal);
    report_hex_command("union-find", "--algorithm kruskal", kruskal);
    report_hex_command("backtracker", "--algorithm backtracker", kruskal);
    report_hex_command("Wilson's algorithm", "--algorithm wilson", kruskal);
    report_world();
    return EXIT_SUCCESS;
}
