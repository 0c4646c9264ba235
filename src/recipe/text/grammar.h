/* The compiled form of text() and @words. Every name is resolved, no list refers to itself, and
 * nesting is limited, all when the recipe is compiled. layout/text.h expands it. */
#ifndef WR_RECIPE_TEXT_GRAMMAR_H
#define WR_RECIPE_TEXT_GRAMMAR_H

#include <string.h>

#include "base/interner.h"
#include "base/seed.h"
#include "recipe/text/facts.h"

typedef enum wr_text_node_kind : uint8_t {
    WR_TEXT_LITERAL,
    WR_TEXT_CHOICE, /* [a|b>c] */
    WR_TEXT_LIST,   /* {name} */
    WR_TEXT_FIELD,  /* {name.field} */
    WR_TEXT_FACT,   /* {goal.number} */
    WR_TEXT_KIND,   /* {@anvil} */
    WR_TEXT_RANGE   /* {2-6} */
} wr_text_node_kind;

/* The words that can precede a reference, as bits. */
typedef enum wr_text_modifier : uint16_t {
    WR_MODIFIER_WORDS = 1 << 0,
    WR_MODIFIER_PLURAL = 1 << 1,
    WR_MODIFIER_TITLE = 1 << 2,
    WR_MODIFIER_POSSESSIVE = 1 << 3,
    WR_MODIFIER_CAPITAL = 1 << 4,
    /* The determiners, of which a reference has at most one. */
    WR_MODIFIER_A = 1 << 5,
    WR_MODIFIER_THE = 1 << 6,
    WR_MODIFIER_ONE = 1 << 7,
    WR_MODIFIER_COUNT = 1 << 8
} wr_text_modifier;

/* What a reference that starts with `?` or `!` tests, instead of adding text. */
typedef enum wr_text_test : uint8_t {
    WR_TEST_NONE,
    WR_TEST_EXISTS,
    WR_TEST_EQUAL,
    WR_TEST_LESS,
    WR_TEST_GREATER
} wr_text_test;

/* Literals are copied in blocks of this many bytes, so as many must be readable after each. */
constexpr size_t WR_LITERAL_PADDING = 32;

typedef struct wr_template wr_template;

typedef struct wr_text_node {
    wr_text_node_kind kind;
    wr_text_test test;
    bool is_negated;
    uint16_t modifiers;
    uint32_t length; /* Of `text`. */
    /* A literal, or the operand of WR_TEST_EQUAL. It is not terminated. */
    const char *text;
    union {
        struct {
            const wr_template *alternatives;
            uint32_t count;
            bool has_fallback; /* alternatives[count], which is one choice, applies if no other
                                  does. */
        } choice;
        struct {
            union {
                uint32_t list;    /* An index into the grammar's lists. */
                uint32_t kind_id; /* In the grammar's `kinds`. */
                int32_t low;
                wr_fact fact;
            };
            union {
                uint32_t field_id;
                int32_t high;
            };
            int32_t bound; /* The operand of WR_TEST_LESS or WR_TEST_GREATER. */
        };
    };
} wr_text_node;

/* A sequence of nodes. It expands only if all of them do. Most are a single literal or empty, and
 * have that text in place of nodes, which saves a cache miss. */
struct wr_template {
    union {
        const wr_text_node *nodes;
        const char *text; /* If `count` is 0. */
    };
    uint32_t count;
    union {
        /* The id of a kind that a node requires, or WR_NO_STRING_ID: a quick test before expansion.
         */
        uint32_t required_kind_id;
        uint32_t length; /* Of `text`. */
    };
};

/* How long a list keeps the value that it sampled. */
typedef enum wr_text_scope : uint8_t {
    WR_SCOPE_NONE, /* Every reference samples again. */
    WR_SCOPE_MAP,
    WR_SCOPE_LEVEL,
    WR_SCOPE_ELEMENT
} wr_text_scope;

/* One `name: "a", "b";` of an entry. */
typedef struct wr_entry_field {
    uint32_t id;
    uint32_t list;
} wr_entry_field;

typedef struct wr_entry_fields {
    const wr_entry_field *items;
    uint32_t count;
} wr_entry_fields;

/* An @words rule, or a field of one of its entries. */
typedef struct wr_word_list {
    const wr_template *entries;
    const wr_entry_fields *fields; /* By entry; NULL if `scope` is WR_SCOPE_NONE. */
    uint32_t count;
    uint32_t first_entry; /* The index of its first entry among those of all lists. */
    wr_seed salt;         /* Derived from its name. */
    wr_text_scope scope;
} wr_word_list;

/* The id of the field `plural`, which overrides that modifier. */
constexpr uint32_t WR_PLURAL_FIELD_ID = 0;

typedef struct wr_grammar {
    WR_ARRAY(wr_word_list) lists; /* The named lists, and then the fields. */
    uint32_t named_list_count;
    uint32_t entry_count;
    wr_interner kinds; /* The kinds of props and terrain that templates name. */
} wr_grammar;

/* Returns a copy of `length` bytes of `text` that WR_LITERAL_PADDING zeros follow, or NULL if
 * allocation fails. */
[[nodiscard]] static inline char *wr_copy_literal(wr_arena *arena, const char *text,
                                                  size_t length) {
    char *copy = WR_NEW(arena, char, length + WR_LITERAL_PADDING);
    if (copy) {
        memcpy(copy, text, length);
        memset(copy + length, 0, WR_LITERAL_PADDING);
    }
    return copy;
}

/* Returns the index of the list that is field `field_id` of `entry` of `list`, or WR_NO_STRING_ID
 * if the entry has no such field. */
static inline uint32_t wr_find_entry_field(const wr_word_list *list, uint32_t entry,
                                           uint32_t field_id) {
    for (uint32_t i = 0; i < list->fields[entry].count; i++) {
        if (list->fields[entry].items[i].id == field_id) {
            return list->fields[entry].items[i].list;
        }
    }
    return WR_NO_STRING_ID;
}

#endif
