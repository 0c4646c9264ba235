/* The expansion of templates into a buffer. layout/text.h is the interface for kinds of map. */
#ifndef WR_LAYOUT_EXPANSION_H
#define WR_LAYOUT_EXPANSION_H

#include "base/interner.h"
#include "layout/text.h"
#include "recipe/text/grammar.h"

/* The limits on one text. A step is a node that is expanded or an alternative that is tried. */
constexpr size_t WR_MAX_TEXT_LENGTH = 1 << 16;
constexpr int64_t WR_MAX_TEXT_STEP_COUNT = 1 << 20;

/* The value that a list with a scope has sampled. */
typedef struct wr_kept_text {
    struct wr_kept_text *next; /* Among those of one subject. */
    const char *text;          /* NULL if no entry applied. */
    uint32_t length;
    uint32_t list, entry;
} wr_kept_text;

/* The state of a map's text. Its memory is in the layout's temporary arena. */
typedef struct wr_text_expander {
    const wr_grammar *grammar;
    wr_arena *arena;
    bool *is_entry_used;       /* By the grammar's entries. */
    wr_kept_text **kept_texts; /* By named list: a per-map or per-level value, or NULL. */
    wr_text_subject map;       /* It has no facts. */
    wr_text_subject *level;    /* `&map` outside a level. */
    wr_text_subject *subject;  /* Of the text that is being expanded. */
    wr_interner unique_texts;  /* See wr_register_unique_text. */
    WR_ARRAY(char) buffer;
    /* It becomes negative when the steps or the length exceed their limit, or allocation fails. */
    int64_t remaining_step_count;
    bool is_out_of_memory;
} wr_text_expander;

/* Appends `length` bytes of `text` to the buffer, without a leading space if the buffer is empty or
 * ends in one. Returns false if `remaining_step_count` becomes negative. */
bool wr_append_expanded_text(wr_text_expander *expander, const char *text, size_t length);

/* Appends an expansion of `template`. Returns false, and appends nothing, if it has none for the
 * subject or `remaining_step_count` becomes negative. */
bool wr_expand_template(wr_text_expander *expander, const wr_template *template, wr_seed seed);

/* Returns the value of the list at `index`, which has a scope, and samples it on the first call in
 * that scope. Returns NULL if `remaining_step_count` becomes negative. */
const wr_kept_text *wr_get_kept_text(wr_text_expander *expander, uint32_t index);

#endif
