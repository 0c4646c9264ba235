/* The analysis of a resolved cascade, which ensures that no request is silently ignored.
 *
 * It visits every element that the recipe can make, and works out which declarations the generators
 * will read and which selectors match. Its verdicts hold for every seed: whatever can have an
 * effect for some seed counts as having one.
 *
 *     traversal.c      visits the elements and records the facts below
 *     preconditions.c  says when a property depends on other properties
 *     bodies.c         rejects elements that produce nothing
 *     declarations.c   rejects properties that do not apply to their elements
 *     custom_data.c    rejects custom data on the root
 *     settings.c       rejects settings that cannot affect the result
 *     selectors.c      warns about selectors that cannot match, or that CSS would rank differently
 */
#ifndef WR_RECIPE_ANALYSIS_ANALYSIS_H
#define WR_RECIPE_ANALYSIS_ANALYSIS_H

#include "recipe/compiler.h"
#include "recipe/placement.h"

/* Why a declaration has no effect on an element, from the least to the most informative. */
typedef enum wr_obstacle_kind : uint8_t {
    WR_NO_OBSTACLE,
    WR_OBSTACLE_ROLE,        /* The property does not apply to the element. */
    WR_OBSTACLE_ANCESTOR,    /* A precondition of the property that names an ancestor fails. */
    WR_OBSTACLE_PRECONDITION /* A precondition of the property itself fails. */
} wr_obstacle_kind;

typedef struct wr_obstacle {
    wr_obstacle_kind kind;
    uint32_t variable;  /* The index of a variable that causes it, or WR_NO_STRING_ID. */
    const char *reason; /* A clause that can follow "because"; NULL for WR_OBSTACLE_ROLE. */
    /* Even the default is rejected as a setting, since it requests things that the map then lacks.
     */
    bool rejects_default;
} wr_obstacle;

/* What the traversal finds out about one declaration. */
typedef struct wr_declaration_usage {
    bool has_effect;      /* On at least one element. */
    wr_obstacle obstacle; /* The most informative one on the other elements. */
} wr_declaration_usage;

/* What the analysis finds out about one rule. */
typedef struct wr_rule_usage {
    wr_roles roles;          /* Those that the matching elements can have, with any settings. */
    const wr_style *any;     /* One of those elements, or NULL. */
    bool is_dormant;         /* Other settings may make it match further elements. */
    bool matches_descendant; /* One of those elements is not the root. */
} wr_rule_usage;

/* The bits of a set of facts about rooms. */
enum : unsigned {
    WR_ROOM_INHERITS_DOORS = 1 << 0,  /* It takes `doors` from its level. */
    WR_ROOM_OVERRIDES_DOORS = 1 << 1, /* It declares `doors` itself. */
    WR_ROOM_HAS_DOORS = 1 << 2        /* It can have a door whatever its level's `doors` is. */
};

/* The results of the analysis so far. The arrays are parallel to the compiler's. */
typedef struct wr_analysis {
    wr_compiler *compiler;
    /* For each style, the roles that it can have with any settings. 0 if it is never visited. */
    wr_roles *style_roles;
    wr_declaration_usage *declarations;
    wr_rule_usage *rules;
    wr_roles present_roles; /* Those of all the elements that a map can have. */
    /* The union of the facts about the rooms in any level's body, and at any level's crossing. */
    unsigned body_room_facts, crossing_room_facts;
} wr_analysis;

/* A style in one placement with one of its displays. */
typedef struct wr_visit {
    const wr_resolved_style *style;
    wr_placement placement;
    wr_roles roles;
    wr_obstacle obstacle; /* Why no map has the element, unless WR_NO_OBSTACLE. */
    bool has_room_roles;  /* Its style is a result of the second cascade. */
} wr_visit;

/* Fills in `style_roles` and `declarations`, and validates each element with the functions of
 * bodies.c. Returns false on error. */
[[nodiscard]] bool wr_traverse_elements(wr_analysis *analysis);

/* Adds `visit` to the facts about rooms, if it is one. The preconditions of properties that name
 * no element may depend on those facts. */
void wr_record_room_facts(wr_analysis *analysis, const wr_visit *visit);

/* Returns the first precondition of `property` that fails for `visit`, or WR_NO_OBSTACLE. */
wr_obstacle wr_find_obstacle(const wr_analysis *analysis, const wr_visit *visit,
                             wr_property property);

/* Reports an error and returns false if the element `reference` produces nothing in `placement`,
 * whichever of its styles it gets. */
[[nodiscard]] bool wr_validate_body(const wr_analysis *analysis, const wr_value *reference,
                                    wr_placement placement);

/* Reports an error and returns false if `visit` is a level whose size is a literal with a
 * fractional part. */
[[nodiscard]] bool wr_validate_level_size(const wr_analysis *analysis, const wr_visit *visit);

/* Fills in `rules`, and adds the warnings about selectors. Returns false if allocation fails. */
[[nodiscard]] bool wr_check_selectors(wr_analysis *analysis);

/* Reports an error and returns false if a property applies to none of the elements that its rule
 * matches. Adds a warning for one whose precondition never holds. */
[[nodiscard]] bool wr_check_declarations(const wr_analysis *analysis);

/* Reports an error and returns false if a rule gives custom data only to the root. Adds a warning
 * for custom data that has the name of a variable. */
[[nodiscard]] bool wr_check_custom_declarations(const wr_analysis *analysis);

/* Sets the `inactive_reason` of every variable. Reports an error and returns false if the caller
 * has set an inactive variable. */
[[nodiscard]] bool wr_check_settings(const wr_analysis *analysis);

/* Returns whether the parsed value of `declaration` turns its feature off: it is none, 0 or no. A
 * failed precondition leaves such a request satisfied. */
bool wr_is_disabling(const wr_declaration *declaration);

/* Returns whether two parsed values, not yet bound to a style, are the same expression. */
bool wr_are_values_equal(const wr_value *first, const wr_value *second);

/* Returns the index of a variable that `declaration` uses, preferring one that the caller has set.
 * Returns WR_NO_STRING_ID if it uses none or is NULL. */
uint32_t wr_find_used_variable(const wr_compiler *compiler, const wr_declaration *declaration);

#endif
