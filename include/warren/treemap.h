/* Treemaps: supplying the values, and reading the layout. */
#ifndef WARREN_TREEMAP_H
#define WARREN_TREEMAP_H

#include <warren/map.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warren_treemap_row {
    const char *path; /* A name, or names joined by slashes. */
    double value;
} warren_treemap_row;

typedef struct warren_treemap_rows {
    const warren_treemap_row *rows;
    size_t count;
} warren_treemap_rows;

/** Creates a loader that serves rows as a recipe's `data`, whatever path that is set to. Errors
 * give row numbers, from 1, as lines.
 *
 * @param rows The rows. They must stay valid until the recipe is compiled, which copies them.
 * @return The loader, which needs no freeing. */
WARREN_API warren_loader warren_treemap_loader(const warren_treemap_rows *rows);

/** Detects the field delimiter of a table, for hosts that split fields themselves instead of
 * calling warren_data_decode. Such a host passes delimited text to the core as an object with the
 * members "delimiter" (a text) and "rows".
 *
 * @param text The file's contents.
 * @param length The length of `text` in bytes.
 * @return The delimiter, or 0 if the text is JSON. */
WARREN_API char warren_table_delimiter(const char *text, size_t length);

/* A group or a leaf. Node 0 is the root, and each node is the region with the same index. */
typedef struct warren_treemap_node {
    const char *name;
    double value;
    size_t parent; /* The root is its own parent. */
    size_t first_child, child_count;
    warren_box box; /* Its bounds: all zeros if padding leaves it no area. */
} warren_treemap_node;

/** Returns the number of nodes in `map`; 0 unless it is a treemap. Items whose value is 0 have
 * no node. */
WARREN_API size_t warren_treemap_node_count(const warren_map *map);

/** Reads a node of a treemap.
 *
 * @param map The map.
 * @param index The node's index; 0 is the root.
 * @param node Receives the node.
 * @return False if `index` is out of range. */
WARREN_API bool warren_treemap_node_at(const warren_map *map, size_t index,
                                       warren_treemap_node *node);

/* The numbers are fixed, so that bindings can rely on them. */
typedef enum warren_omission_reason {
    WARREN_OMITTED_TOTAL = 0,   /* It is a total or a subtotal of other rows. */
    WARREN_OMITTED_NOTE = 1,    /* It is a title, a footnote, a repeated header or metadata. */
    WARREN_OMITTED_NO_VALUE = 2 /* Its value is blank or 0. */
} warren_omission_reason;

/* A row or a JSON member that has no tile. */
typedef struct warren_treemap_omission {
    const char *name;
    uint32_t line; /* From 1; 0 if unknown. */
    warren_omission_reason reason;
} warren_treemap_omission;

/* How a treemap's data was read. */
typedef struct warren_treemap_report {
    /* The rest of the report as one printable line, which names only the first few omissions. */
    const char *summary;
    /* Each column is given by its heading or JSON key, or else by its number from 1. */
    const char *const *name_columns; /* Outermost first; none if JSON keys are the names. */
    size_t name_column_count;
    const char *parent_column; /* NULL if there is none. */
    const char *value_column;  /* NULL if JSON keys are the names. */
    bool has_header;           /* The columns have headings or keys. */
    double total;
    const warren_treemap_omission *omissions; /* In the order of their lines. */
    size_t omission_count;
} warren_treemap_report;

/** Returns the report of how the data of `map` was read, which lives as long as the map. Returns
 * NULL unless `map` is a generated treemap: a saved map has no report. */
WARREN_API const warren_treemap_report *warren_treemap_get_report(const warren_map *map);

#ifdef __cplusplus
}
#endif

#endif
