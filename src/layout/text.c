#include "layout/text.h"

#include <string.h>

#include "base/english.h"
#include "base/text.h"
#include "layout/budget.h"
#include "layout/expansion.h"
#include "recipe/recipe.h"

static constexpr size_t INITIAL_BUFFER_SIZE = 1024;

/* Creates the expander of `layout`, for the map's `seed`. Returns false if allocation fails. */
[[nodiscard]] static bool create_expander(wr_layout *layout, wr_seed seed) {
    static const wr_grammar empty_grammar = {};
    const wr_grammar *grammar = layout->recipe->grammar ? layout->recipe->grammar : &empty_grammar;
    wr_arena *arena = &layout->temporary;
    wr_text_expander *expander = WR_NEW(arena, wr_text_expander, 1);
    if (!expander) {
        return false;
    }
    *expander = (wr_text_expander){
        .grammar = grammar,
        .arena = arena,
        .is_entry_used = WR_NEW_ZEROED(arena, bool, grammar->entry_count),
        .kept_texts = WR_NEW_ZEROED(arena, wr_kept_text *, grammar->named_list_count),
        .map = {.seed = WR_DERIVE_NAMED_SEED(seed, "text")},
        .level = &expander->map};
    layout->text_expander = expander;
    return expander->is_entry_used && expander->kept_texts &&
           WR_RESERVE(arena, &expander->buffer, INITIAL_BUFFER_SIZE);
}

/* Returns the expander of `layout` with an empty buffer for a text about `subject`, or NULL if
 * allocation fails. */
[[nodiscard]] static wr_text_expander *begin_text(wr_layout *layout, wr_text_subject *subject) {
    if (!layout->text_expander && !create_expander(layout, 0)) {
        return NULL;
    }
    wr_text_expander *expander = layout->text_expander;
    expander->subject = subject;
    expander->buffer.count = 0;
    expander->remaining_step_count = WR_MAX_TEXT_STEP_COUNT;
    return expander;
}

/* Charges the steps since begin_text to the budget, at `element`. Fails with an error at `span` if
 * the expansion has exceeded a limit. */
[[nodiscard]] static bool check_expansion(wr_layout *layout, const wr_element *element,
                                          wr_span span) {
    const wr_text_expander *expander = layout->text_expander;
    if (expander->remaining_step_count < 0) {
        return !expander->is_out_of_memory &&
               wr_fail_at(layout->error, WARREN_ERROR_LIMIT, span,
                          "a composed text can be at most %zu bytes long and take %ld steps; "
                          "refer to fewer lists from each entry",
                          WR_MAX_TEXT_LENGTH, (long)WR_MAX_TEXT_STEP_COUNT);
    }
    int64_t step_count = WR_MAX_TEXT_STEP_COUNT - expander->remaining_step_count;
    return wr_consume_budget(layout, element, step_count + (int64_t)expander->buffer.count);
}

bool wr_register_unique_text(wr_layout *layout, const char *text, bool *is_duplicate) {
    wr_interner *texts = &layout->text_expander->unique_texts;
    size_t previous_count = texts->list.count;
    uint32_t id = wr_intern_string(texts, layout->text_expander->arena, text, strlen(text));
    *is_duplicate = id < previous_count;
    return id != WR_NO_STRING_ID;
}

/* Starts loading the entries of the lists of `grammar`, unless they are too many for the cache.
 * Expansion reads them at random, one miss after another, whereas these loads overlap. */
static void prefetch_entries(const wr_grammar *grammar) {
    constexpr uint32_t MAX_ENTRY_COUNT = 4096;
    constexpr uint32_t ENTRIES_PER_LINE = 64 / sizeof(wr_template);
    for (size_t i = 0; grammar->entry_count <= MAX_ENTRY_COUNT && i < grammar->lists.count; i++) {
        const wr_word_list *list = &grammar->lists.items[i];
        for (uint32_t entry = 0; entry < list->count; entry += ENTRIES_PER_LINE) {
            __builtin_prefetch(&list->entries[entry]);
        }
    }
}

bool wr_begin_map_text(wr_layout *layout, wr_seed seed) {
    const wr_grammar *grammar = layout->recipe->grammar;
    if (!grammar) {
        return true;
    }
    if (!create_expander(layout, seed)) {
        return false;
    }
    /* Sampling them all now makes them independent of the order in which texts use them. */
    wr_text_expander *expander = begin_text(layout, &layout->text_expander->map);
    for (uint32_t i = 0; i < grammar->named_list_count; i++) {
        if (grammar->lists.items[i].scope == WR_SCOPE_MAP && !wr_get_kept_text(expander, i)) {
            break;
        }
    }
    const wr_element root = {.style = layout->recipe->root};
    return check_expansion(layout, &root, root.style->span);
}

bool wr_begin_level_text(wr_layout *layout, const wr_element *element, wr_text_subject *level,
                         bool is_independent) {
    constexpr uint32_t ENTRIES_PER_UNIT = 64;
    wr_text_expander *expander = begin_text(layout, level);
    if (!expander) {
        return false;
    }
    const wr_grammar *grammar = expander->grammar;
    expander->level = level;
    prefetch_entries(grammar);
    for (uint32_t i = 0; i < grammar->named_list_count; i++) {
        if (grammar->lists.items[i].scope == WR_SCOPE_LEVEL) {
            expander->kept_texts[i] = NULL;
        }
    }
    if (is_independent) {
        memset(expander->is_entry_used, 0, grammar->entry_count * sizeof(bool));
        expander->unique_texts = (wr_interner){};
    }
    return wr_consume_budget(layout, element,
                             grammar->named_list_count + grammar->entry_count / ENTRIES_PER_UNIT);
}

void wr_end_level_text(wr_layout *layout) {
    layout->text_expander->level = &layout->text_expander->map;
}

struct wr_text_checkpoint {
    const bool *is_entry_used;
    wr_kept_text *const *kept_texts;
};

const wr_text_checkpoint *wr_save_text_state(wr_layout *layout, const wr_element *element) {
    constexpr int64_t COST_PER_LIST = 8;
    const wr_text_expander *expander = layout->text_expander;
    const wr_grammar *grammar = expander->grammar;
    if (!wr_consume_budget(layout, element,
                           grammar->entry_count + COST_PER_LIST * grammar->named_list_count)) {
        return NULL;
    }
    wr_text_checkpoint checkpoint = {
        wr_copy_items(expander->arena, expander->is_entry_used, grammar->entry_count, sizeof(bool)),
        wr_copy_items(expander->arena, expander->kept_texts, grammar->named_list_count,
                      sizeof(wr_kept_text *))};
    return checkpoint.is_entry_used && checkpoint.kept_texts
               ? wr_copy_items(expander->arena, &checkpoint, 1, sizeof checkpoint)
               : NULL;
}

void wr_restore_text_state(wr_layout *layout, const wr_text_checkpoint *checkpoint) {
    const wr_text_expander *expander = layout->text_expander;
    const wr_grammar *grammar = expander->grammar;
    memcpy(expander->is_entry_used, checkpoint->is_entry_used, grammar->entry_count * sizeof(bool));
    memcpy(expander->kept_texts, checkpoint->kept_texts,
           grammar->named_list_count * sizeof(wr_kept_text *));
}

static bool is_sentence_end(char character) {
    return character == '.' || character == '!' || character == '?';
}

/* Capitalizes each sentence that starts at or after offset `start` of the terminated `text`. */
static void capitalize_sentences(char *text, size_t start) {
    if (start == 0) {
        text[0] = wr_to_upper(text[0]);
    }
    /* A sentence that starts at `start` follows a stop and a space. */
    char *cursor = text + (start < 2 ? 0 : start - 2);
    while (is_sentence_end(*(cursor += strcspn(cursor, ".!?")))) {
        if (*++cursor == ' ') {
            cursor[1] = wr_to_upper(cursor[1]);
        }
    }
}

/* Removes the spaces at the end of the buffer, down to `min_count` bytes. */
static void trim_buffer(wr_text_expander *expander, size_t min_count) {
    while (expander->buffer.count > min_count &&
           expander->buffer.items[expander->buffer.count - 1] == ' ') {
        expander->buffer.count--;
    }
}

/* Appends item `index` of `property` of `element` after a space, unless it is empty. */
static void append_item(wr_text_expander *expander, const wr_element *element, wr_property property,
                        size_t index) {
    const wr_value *value = wr_choose_item(element, property, index);
    size_t previous_count = expander->buffer.count;
    if (value->kind == WR_VALUE_NONE || !wr_append_expanded_text(expander, " ", 1)) {
        return;
    }
    size_t start = expander->buffer.count;
    if (value->kind == WR_VALUE_TEXT) {
        wr_append_expanded_text(expander, value->text, strlen(value->text));
    } else if (wr_expand_template(expander, value->template,
                                  wr_mix_bits(expander->subject->seed ^ value->salt) +
                                      element->seed)) {
        trim_buffer(expander, start);
        expander->buffer.items[expander->buffer.count] = '\0';
        capitalize_sentences(expander->buffer.items, start);
    }
    if (expander->buffer.count == start) {
        expander->buffer.count = previous_count;
    }
}

/* Appends every item of `property` of `element`, unless that has no style. */
static void append_items(wr_text_expander *expander, const wr_element *element,
                         wr_property property) {
    size_t count = element->style ? wr_count_items(element, property) : 0;
    for (size_t i = 0; i < count && --expander->remaining_step_count >= 0; i++) {
        append_item(expander, element, property, i);
    }
}

/* Stores in `*text` a copy of the buffer, which has `property` of `element`, or NULL if it is
 * empty. Returns false on error. */
[[nodiscard]] static bool finish_text(wr_layout *layout, const wr_element *element,
                                      wr_property property, const char **text) {
    const wr_text_expander *expander = layout->text_expander;
    *text = NULL;
    return check_expansion(layout, element, wr_get_property_span(element, property)) &&
           (expander->buffer.count == 0 ||
            (*text = wr_copy_text(layout->arena, expander->buffer.items, expander->buffer.count)));
}

bool wr_compose_joined_text(wr_layout *layout, wr_text_subject *subject, const wr_element *first,
                            const wr_element *second, wr_property property, const char **text) {
    wr_text_expander *expander = begin_text(layout, subject);
    if (!expander) {
        return false;
    }
    append_items(expander, first, property);
    append_items(expander, second, property);
    bool is_first_cause = first->style && (!second->style || wr_has_template(first, property));
    return finish_text(layout, is_first_cause ? first : second, property, text);
}

bool wr_compose_text(wr_layout *layout, wr_text_subject *subject, const wr_element *element,
                     wr_property property, const char **text) {
    return wr_has_template(element, property)
               ? wr_compose_joined_text(layout, subject, element, &(wr_element){}, property, text)
               : wr_get_joined_text(element, property, layout->arena, text);
}

bool wr_compose_text_item(wr_layout *layout, wr_text_subject *subject, const wr_element *element,
                          wr_property property, size_t index, const char **text) {
    wr_text_expander *expander = begin_text(layout, subject);
    if (!expander) {
        return false;
    }
    append_item(expander, element, property, index);
    return finish_text(layout, element, property, text);
}

bool wr_compose_hook(wr_layout *layout, wr_text_subject *subject, const wr_element *root) {
    warren_map *map = layout->map;
    const char *parts[2];
    if (!wr_compose_text(layout, subject, root, WR_P_PLAYER_HOOK, &parts[0]) ||
        !wr_compose_text(layout, subject, root, WR_P_HOOK, &parts[1])) {
        return false;
    }
    map->player_hook = parts[0];
    if (!parts[0] || !parts[1]) {
        map->hook = parts[0] ? parts[0] : parts[1];
        return true;
    }
    map->hook = wr_join_texts(layout->arena, parts, 2, wr_get_joined_size(parts, 2));
    return map->hook != NULL;
}
