#include "kinds/level/grid/components.h"

constexpr uint64_t TOP_BIT = (uint64_t)1 << 63;

/* For 64 points of a row, which are connected to their east neighbor and which to their north
 * neighbor. */
typedef struct adjacency {
    uint64_t east, north;
} adjacency;

typedef adjacency adjacency_function(const wr_level *level, int32_t y, size_t word);

/* Returns the run that contains `bit` of the word `*ends`, whose bit 0 is the point
 * `base_index`. */
static inline uint32_t get_run_at_bit(const uint64_t *ends, uint32_t base_index, int bit) {
    return base_index + (uint32_t)(bit + wr_find_lowest_bit(*ends >> bit));
}

/* Unites the runs of the word `*ends`, which are all still singletons, with the runs above them at
 * the bits of `north`. Returns the number of unions that merged two distinct sets. */
static inline size_t unite_with_row_above(wr_grid_components *components, const uint64_t *ends,
                                          uint32_t base_index, uint64_t north) {
    const uint64_t *ends_above = ends - components->ends.stride;
    uint32_t base_index_above = base_index - (uint32_t)components->ends.width;
    uint64_t starts = *ends << 1 | 1;
    /* A link is redundant if the one to its west is between the same two runs. */
    north &= ~(north << 1) | starts | *ends_above << 1;
    /* A run's first link cannot close a cycle, so it needs no find. The subtraction's borrow
     * propagates from the start of each run to that link. */
    uint64_t first_links = north & ~((north | *ends) - starts);
    size_t merge_count = 0;
    int32_t *links = components->sets.links;
    for (uint64_t bits = first_links; bits; bits &= bits - 1, merge_count++) {
        int32_t above =
            (int32_t)get_run_at_bit(ends_above, base_index_above, wr_find_lowest_bit(bits));
        int32_t parent = links[above];
        links[get_run_at_bit(ends, base_index, wr_find_lowest_bit(bits))] =
            parent < 0 ? above : parent;
    }
    for (uint64_t bits = north ^ first_links; bits; bits &= bits - 1) {
        merge_count +=
            wr_unite_sets(&components->sets,
                          get_run_at_bit(ends_above, base_index_above, wr_find_lowest_bit(bits)),
                          get_run_at_bit(ends, base_index, wr_find_lowest_bit(bits)));
    }
    return merge_count;
}

/* Finds the components of a grid that is `margin` points wider and higher than `level`, and whose
 * links `get_adjacency` supplies. `*union_count` receives the number of unions that merged two
 * distinct sets. Returns false if allocation fails. */
[[nodiscard]] static inline bool find_components(const wr_level *level, int32_t margin,
                                                 adjacency_function *get_adjacency, wr_arena *arena,
                                                 wr_grid_components *components,
                                                 size_t *union_count) {
    int32_t width = level->width + margin;
    int32_t height = level->height + margin;
    wr_grid_components result;
    if (!wr_bitmap_init(&result.ends, arena, width, height) ||
        !wr_union_find_init(&result.sets, arena, (size_t)width * (size_t)height)) {
        return false;
    }
    size_t merge_count = 0;
    uint64_t *ends = result.ends.words;
    for (int32_t y = 0; y < height; y++) {
        bool continues_east = false;
        for (int32_t x = 0; x < width; x += 64, ends++) {
            uint32_t base_index = (uint32_t)(y * width + x);
            uint64_t points = wr_get_low_bit_mask(width - x);
            adjacency adjacent = get_adjacency(level, y, (size_t)x / 64);
            adjacent.east &= wr_get_low_bit_mask(width - x - 1);
            *ends = (~adjacent.east | TOP_BIT) & points;
            merge_count +=
                y > 0 ? unite_with_row_above(&result, ends, base_index, adjacent.north & points)
                      : 0;
            merge_count += continues_east && wr_unite_sets(&result.sets, base_index - 1,
                                                           get_run_at_bit(ends, base_index, 0));
            continues_east = adjacent.east & TOP_BIT;
        }
    }
    *components = result;
    *union_count = merge_count;
    return true;
}

/* Cells are connected across passable edges. */
static inline adjacency get_cell_adjacency(const wr_level *level, int32_t y, size_t word) {
    uint64_t exits[4];
    wr_get_exit_words(level, y, word, exits);
    return (adjacency){exits[WR_TO_EAST], exits[WR_TO_NORTH]};
}

/* Corners are connected along impassable edges. */
static inline adjacency get_corner_adjacency(const wr_level *level, int32_t y, size_t word) {
    return (adjacency){~wr_get_passable_word(level, WR_NORTH, y, word),
                       ~wr_get_passable_word(level, WR_WEST, y - 1, word)};
}

bool wr_find_floor_components(const wr_level *level, wr_arena *arena,
                              wr_grid_components *components, size_t *component_count) {
    WR_ASSERT(level->floor.words);
    size_t union_count = 0;
    if (!find_components(level, 0, get_cell_adjacency, arena, components, &union_count)) {
        return false;
    }
    size_t run_count = 0;
    for (size_t i = 0; i < level->floor.stride * (size_t)level->height; i++) {
        run_count += (size_t)wr_count_bits(components->ends.words[i] & level->floor.words[i]);
    }
    *component_count = run_count - union_count;
    return true;
}

bool wr_find_wall_components(const wr_level *level, wr_arena *arena,
                             wr_grid_components *components) {
    return find_components(level, 1, get_corner_adjacency, arena, components, &(size_t){0});
}
