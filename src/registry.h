/* The lists of every kind of map and every output format. */
#ifndef WR_REGISTRY_H
#define WR_REGISTRY_H

#include "export/size_checks.h"
#include "export/writer.h"

/* Every kind of map, then NULL. The first is the kind of a map in which no element sets one. */
extern const wr_map_kind_ops *const wr_map_kinds[];

typedef struct wr_format {
    warren_format info;
    wr_write_function *write;  /* NULL if only a host can encode the format. */
    wr_size_check *check_size; /* NULL if the format has no limit that a summary can show. */
} wr_format;

extern const wr_format wr_formats[];
extern const size_t wr_format_count;

#endif
