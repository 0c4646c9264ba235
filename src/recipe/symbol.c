#include "recipe/symbol.h"

#include <stdio.h>
#include <string.h>

#include "base/sort.h"

static const char *const paint_prefixes[] = {
    "outline:", "color:", "solid:", "shade:", "line:", "detail:", "tint:"};
static_assert(WR_COUNT_OF(paint_prefixes) == WR_SYMBOL_PAINT_COUNT);

/* Stores in `layer->paint` the paint that `layer->source` starts with, if any, and returns the
 * length of that prefix. */
static size_t read_paint(wr_symbol_layer *layer) {
    for (wr_symbol_paint paint = 0; paint < WR_SYMBOL_PAINT_COUNT; paint++) {
        size_t length = strlen(paint_prefixes[paint]);
        if (strncmp(layer->source, paint_prefixes[paint], length) == 0) {
            layer->paint = paint;
            return length;
        }
    }
    return 0;
}

bool wr_parse_symbol_layer(const char *source, wr_arena *arena, wr_symbol_layer *layer,
                           wr_symbol_error *error) {
    *layer = (wr_symbol_layer){.source = source};
    error->text[0] = '\0';
    if (strlen(source) > WR_MAX_SYMBOL_LAYER_LENGTH) {
        snprintf(error->text, sizeof error->text, "must have at most %d characters; got %zu",
                 (int)WR_MAX_SYMBOL_LAYER_LENGTH, strlen(source));
        return false;
    }
    size_t prefix_length = read_paint(layer);
    if (prefix_length == 0 && strchr(source, ':')) {
        snprintf(error->text, sizeof error->text, "must start with path data or a paint: %s",
                 "'outline:', 'color:', 'tint:', 'solid:', 'shade:', 'line:' or 'detail:'");
        return false;
    }
    wr_path_error syntax_error;
    bool ok = wr_parse_path_data(source + prefix_length, arena, &layer->commands, &syntax_error);
    if (!ok && syntax_error.expected) {
        snprintf(error->text, sizeof error->text, "must have %s at character %zu",
                 syntax_error.expected, prefix_length + syntax_error.offset + 1);
    }
    return ok;
}

wr_seed wr_hash_symbol(const wr_symbol *symbol) {
    wr_seed hash = wr_derive_seed(wr_mix_bits(wr_double_to_sort_key(symbol->size.x)),
                                  wr_double_to_sort_key(symbol->size.y));
    for (size_t i = 0; i < symbol->layer_count; i++) {
        const char *source = symbol->layers[i].source;
        hash = wr_derive_seed(hash, wr_hash_text(source, strlen(source)));
    }
    return hash;
}
