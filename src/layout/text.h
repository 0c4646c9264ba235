/* Composes the text of a property that may use text(), for any kind of map.
 *
 * Each sample is a hash of the subject's seed and of the node's position in its template. Word
 * lists are sampled without replacement: an entry that the map has used is replaced by the next in
 * a probe sequence, so a change in one subject reaches another only through such a collision. */
#ifndef WR_LAYOUT_TEXT_H
#define WR_LAYOUT_TEXT_H

#include "layout/context.h"
#include "recipe/text/facts.h"

/* The value of a fact: a text, or else a number. A prop has both its name and its count. */
typedef struct wr_fact_value {
    const char *text;
    int64_t number;
} wr_fact_value;

/* What a text is about, such as a room or a building. */
typedef struct wr_text_subject {
    wr_seed seed;
    /* Stores `fact` in the zeroed `*value`, or returns false if it does not hold. May be NULL. */
    bool (*get_fact)(const void *state, wr_fact fact, wr_fact_value *value);
    const void *state;
    /* By the ids of the grammar's `kinds`: how many of each the subject has. May be NULL. */
    const uint32_t *kind_counts;
    struct wr_kept_text *kept_texts; /* Its per-element values; initially NULL. */
} wr_text_subject;

/* Returns whether the value of `property` of `element` has a text(). */
static inline bool wr_has_template(const wr_element *element, wr_property property) {
    return element->style->values[property]->has_template;
}

/* Samples the per-map lists from `seed`. It precedes every other function here. Returns false on
 * error. */
[[nodiscard]] bool wr_begin_map_text(wr_layout *layout, wr_seed seed);

/* Discards the values of the per-level lists, which will be sampled for `level`. That subject must
 * live until wr_end_level_text. If `is_independent`, all entries become unused, so that the level's
 * text does not depend on the levels before it. Returns false if the budget is exhausted. */
[[nodiscard]] bool wr_begin_level_text(wr_layout *layout, const wr_element *element,
                                       wr_text_subject *level, bool is_independent);

/* Ends what a successful wr_begin_level_text began. */
void wr_end_level_text(wr_layout *layout);

/* The used entries and the per-level values at one point of a generation. */
typedef struct wr_text_checkpoint wr_text_checkpoint;

/* Returns the current state of the text that wr_begin_level_text has begun, in the temporary arena.
 * Returns NULL if allocation fails or the budget, which is charged at `element`, is exhausted. */
[[nodiscard]] const wr_text_checkpoint *wr_save_text_state(wr_layout *layout,
                                                           const wr_element *element);

/* Returns to the state of `checkpoint`, so that the same subjects get the same texts again. */
void wr_restore_text_state(wr_layout *layout, const wr_text_checkpoint *checkpoint);

/* Stores in `*text` the items of `property` of `element`, joined with spaces, in the map's arena;
 * NULL if that is empty. Returns false on error. */
[[nodiscard]] bool wr_compose_text(wr_layout *layout, wr_text_subject *subject,
                                   const wr_element *element, wr_property property,
                                   const char **text);

/* As wr_compose_text, for `first` followed by `second`. An element without a style adds nothing. */
[[nodiscard]] bool wr_compose_joined_text(wr_layout *layout, wr_text_subject *subject,
                                          const wr_element *first, const wr_element *second,
                                          wr_property property, const char **text);

/* As wr_compose_text, for item `index` of the list alone. */
[[nodiscard]] bool wr_compose_text_item(wr_layout *layout, wr_text_subject *subject,
                                        const wr_element *element, wr_property property,
                                        size_t index, const char **text);

/* Records the composed `text`, and stores in `*is_duplicate` whether it was recorded before, since
 * the last independent level began. Returns false if allocation fails. */
[[nodiscard]] bool wr_register_unique_text(wr_layout *layout, const char *text, bool *is_duplicate);

/* Sets the map's hook from `player-hook` and `hook` of `root`. Returns false on error. */
[[nodiscard]] bool wr_compose_hook(wr_layout *layout, wr_text_subject *subject,
                                   const wr_element *root);

#endif
