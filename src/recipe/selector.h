/* Selectors with nesting expanded, and the conditions that their pseudo-classes put on a
 * position. */
#ifndef WR_RECIPE_SELECTOR_H
#define WR_RECIPE_SELECTOR_H

#include "recipe/element.h"

typedef enum wr_condition_kind {
    WR_IS_NTH_CHILD,
    WR_IS_LAST_CHILD,
    WR_IS_CENTER,
    WR_IS_ON_BORDER,
    WR_HAS_MIN_AREA,
    WR_HAS_MAX_AREA,
    /* These test a room's roles, which only the second cascade knows. */
    WR_HAS_ROLE,
    WR_HAS_MIN_DEPTH,
    WR_HAS_MAX_DEPTH
} wr_condition_kind;

/* One pseudo-class, in a linked list of which all must hold. */
typedef struct wr_condition {
    wr_condition_kind kind;
    bool is_negated;
    int32_t step, first; /* :nth-child(step n + first) */
    double area;
    uint32_t depth;
    uint8_t role_mask; /* Of warren_role. */
    const struct wr_condition *next;
} wr_condition;

/* One class name, in a linked list. Lists share their tails, so that `&.class` copies nothing. */
typedef struct wr_class {
    uint32_t name;
    const struct wr_class *next;
} wr_class;

/* The relation of a part to the part before it. */
typedef enum wr_combinator { WR_FIRST_PART, WR_DESCENDANT, WR_CHILD } wr_combinator;

/* One compound selector, such as `house.brick:first-child`. The parts of a selector are
 * consecutive. Names are ids in the compiler's interner. */
typedef struct wr_selector_part {
    wr_combinator combinator;
    uint32_t name; /* WR_NO_STRING_ID for any. */
    const wr_class *classes;
    const wr_condition *conditions;      /* On the position. */
    const wr_condition *role_conditions; /* On the roles and depth. */
    bool is_root;
    bool is_last;
    uint32_t rule;
    wr_span span;
} wr_selector_part;

/* An element as a value names it: `house.brick`. */
typedef struct wr_reference {
    uint32_t identity; /* The interned spelling of the name with its classes. */
    uint32_t name;
    const wr_class *classes;
    uint32_t line;
    bool is_graph_room; /* Its default display is `room`, whatever its name. */
} wr_reference;

/* The style of an element at the positions where exactly the conditions in the bit mask
 * `matched_conditions` hold. Bit i stands for the link's conditions[i]. */
typedef struct wr_style_variant {
    uint64_t matched_conditions;
    const wr_style *style;
} wr_style_variant;

/* An element reference resolved under one parent style: every style that it can produce. */
typedef struct wr_link {
    const wr_condition **conditions;
    size_t condition_count;
    WR_ARRAY(wr_style_variant) variants;
} wr_link;

/* Returns whether `property` is read after the second cascade, so that it can depend on roles. */
bool wr_can_depend_on_roles(wr_property property);

/* Returns whether `position` satisfies `condition`, ignoring its negation. */
bool wr_is_condition_true(const wr_condition *condition, const wr_position *position);

/* Returns a bit mask of the condition lists of `link` that hold entirely at `position`. */
uint64_t wr_match_link_conditions(const wr_link *link, const wr_position *position);

#endif
