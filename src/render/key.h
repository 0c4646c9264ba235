/* The content of a map's key, such as a dungeon's rooms or a town's points of interest. */
#ifndef WR_RENDER_KEY_H
#define WR_RENDER_KEY_H

#include "base/arena.h"

/* Every member may be NULL. An entry without a `heading` continues the one before it, so a table
 * is a heading followed by entries with a `label`. */
typedef struct wr_key_entry {
    const char *heading;      /* "3. Shrine". */
    const char *aside;        /* In small type, beside the heading. */
    const char *label;        /* A row's number, in the margin of `text`. */
    const char *text;         /* The main paragraph. */
    const char *details;      /* In small type, below `text`. */
    const char *full_details; /* Replaces `details` when the key is not on the map's page. */
} wr_key_entry;

typedef WR_ARRAY(wr_key_entry) wr_key;

#endif
