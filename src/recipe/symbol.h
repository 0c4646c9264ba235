/* Symbols: the drawings of props. A symbol is a list of layers, each written as SVG path data after
 * an optional paint, as in "solid: M2 2h6v6h-6z". */
#ifndef WR_RECIPE_SYMBOL_H
#define WR_RECIPE_SYMBOL_H

#include "base/path_data.h"
#include "base/seed.h"

constexpr size_t WR_MAX_SYMBOL_LAYER_COUNT = 32;
constexpr size_t WR_MAX_SYMBOL_LAYER_LENGTH = 4096;

/* The range of the sides of a symbol's view box. */
constexpr double WR_MIN_SYMBOL_SIZE = 0.01;
constexpr double WR_MAX_SYMBOL_SIZE = 1e5;

/* How a layer is painted. A style supplies the colours. */
typedef enum wr_symbol_paint : uint8_t {
    WR_SYMBOL_OUTLINE, /* Filled with the floor's colour and outlined. The default. */
    WR_SYMBOL_COLOR,   /* Filled with the prop's colour and outlined. */
    WR_SYMBOL_SOLID,   /* Filled with ink. */
    WR_SYMBOL_SHADE,   /* Filled with translucent ink. */
    WR_SYMBOL_LINE,    /* Stroked. */
    WR_SYMBOL_DETAIL,  /* Stroked thinly. */
    WR_SYMBOL_TINT,    /* Filled with the prop's colour. */
    WR_SYMBOL_PAINT_COUNT
} wr_symbol_paint;

typedef struct wr_symbol_layer {
    const char *source; /* The text that it was parsed from. */
    wr_symbol_paint paint;
    wr_path_commands commands;
} wr_symbol_layer;

/* The view box, from (0, 0) to `size`, is stretched over a prop's cells, with the prop's back at
 * the top. */
typedef struct wr_symbol {
    warren_point size;
    const wr_symbol_layer *layers; /* From the bottom up. */
    size_t layer_count;
} wr_symbol;

/* The explanation of a syntax error. It is empty if allocation failed. */
typedef struct wr_symbol_error {
    char text[160];
} wr_symbol_error;

/* Parses `source`, which must outlive `*layer`, allocating from `arena`. Returns false after
 * setting `*error` to a predicate, such as "must have a number at character 4". */
[[nodiscard]] bool wr_parse_symbol_layer(const char *source, wr_arena *arena,
                                         wr_symbol_layer *layer, wr_symbol_error *error);

/* Returns a hash of the size and the layers of `symbol`. */
wr_seed wr_hash_symbol(const wr_symbol *symbol);

#endif
