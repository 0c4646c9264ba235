/* The state that the parts of the cascade share. cascade.c describes the automaton. */
#ifndef WR_RECIPE_CASCADE_H
#define WR_RECIPE_CASCADE_H

#include "recipe/compiler.h"

/* The limit on the time and memory that resolving takes. */
constexpr size_t WR_MAX_CASCADE_STEP_COUNT = 100'000'000;
constexpr size_t WR_STEPS_PER_STORED_VALUE = 50;

/* What the name and the classes of one reference select. */
typedef struct wr_part_list {
    WR_ARRAY(uint32_t) indices; /* Of the selector parts. */
    bool is_known;
    const wr_value *displays[2]; /* By `is_graph_room`; NULL until set_display_from_name. */
} wr_part_list;

/* The automaton under construction. A state is an array of words: a reference's identity, then
 * one bit for each selector part that is matched, then one for each that is pending. */
typedef struct wr_cascade_resolver {
    wr_compiler *compiler;
    size_t state_word_count;
    size_t pending_offset;    /* Added to a part's index, it gives the index of its pending bit. */
    bool can_be_room;         /* The element of the current transition can have roles. */
    wr_interner states;       /* Its ids index the compiler's styles. */
    uint64_t *parent, *child; /* The states of the current transition. */
    uint64_t *unconditional;  /* The child's state when no condition holds. */
    uint64_t *inheritable;    /* A state with the parts that a descendant combinator follows. */
    uint64_t *continued;      /* A state with the parts that any combinator follows. */
    wr_interner contexts;     /* The parent states, reduced to `continued`. */
    wr_interner binding_keys; /* Its ids index `bindings`. */
    WR_ARRAY(const wr_value *) bindings;
    WR_ARRAY(wr_part_list) described_parts; /* By the identity of a reference. */
    const wr_value *encoding; /* That of the parent style, for the table that it names. */
} wr_cascade_resolver;

/* Marks the selector part at index `part` as matched in `state`. */
static inline void wr_add_state_part(uint64_t *state, size_t part) {
    state[1 + part / 64] |= (uint64_t)1 << part % 64;
}

/* Appends the style of the state `resolver->child`, which `reference_value` leads to. Returns
 * false if a limit is exceeded or allocation fails. */
[[nodiscard]] bool wr_add_style(wr_cascade_resolver *resolver, const wr_value *reference_value);

/* Returns the transition from the current parent state by `reference_value`, or NULL on error. */
[[nodiscard]] const wr_link *wr_make_link(wr_cascade_resolver *resolver,
                                          const wr_value *reference_value, bool is_root);

/* Gives the style `state_id`, whose state is `resolver->parent`, its `role_link` if it has pending
 * parts and is not a splitter. Returns false on error. */
[[nodiscard]] bool wr_link_roles(wr_cascade_resolver *resolver, size_t state_id);

#endif
