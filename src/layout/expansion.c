/* Expansion backtracks: an alternative that names a fact that does not hold is removed from the
 * buffer, and another is tried. Every expand_ function returns whether it has succeeded. */
#include "layout/expansion.h"

#include <string.h>

#include "base/english.h"
#include "base/number.h"

/* The space after the text that a number and all modifiers together can need. */
static constexpr size_t SPARE_SIZE = WR_MAX_NUMBER_LENGTH + 4 * WR_INFLECTION_SIZE;
static_assert(SPARE_SIZE >= WR_LITERAL_PADDING, "the last block of a literal must fit");

static constexpr uint32_t NO_ENTRY = UINT32_MAX;

/* Stops the expansion, and returns false. */
static bool abort_expansion(wr_text_expander *expander, bool is_out_of_memory) {
    expander->remaining_step_count = -1;
    expander->is_out_of_memory |= is_out_of_memory;
    return false;
}

/* Ensures that the buffer can take `length` more bytes and SPARE_SIZE. */
static inline bool reserve_bytes(wr_text_expander *expander, size_t length) {
    size_t count = expander->buffer.count + length;
    if (count > WR_MAX_TEXT_LENGTH) {
        return abort_expansion(expander, false);
    }
    return WR_RESERVE(expander->arena, &expander->buffer, count + SPARE_SIZE) ||
           abort_expansion(expander, true);
}

/* The inline form of wr_append_expanded_text. If `is_padded`, WR_LITERAL_PADDING bytes after `text`
 * must be readable: copying whole blocks avoids a call and its unpredictable branches. */
static inline bool append_text(wr_text_expander *expander, const char *text, size_t length,
                               bool is_padded) {
    constexpr size_t BYTES_PER_STEP = 64;
    size_t count = expander->buffer.count;
    if (length == 0) {
        return true;
    }
    bool follows_space = count == 0 || expander->buffer.items[count - 1] == ' ';
    /* As a predicted branch, this does not wait for `text` to reach the cache. */
    if (__builtin_expect(follows_space & (text[0] == ' '), false)) {
        text++;
        length--;
    }
    if (!reserve_bytes(expander, length)) {
        return false;
    }
    char *end = expander->buffer.items + count;
    if (is_padded) {
        for (size_t offset = 0; offset < length; offset += WR_LITERAL_PADDING) {
            memcpy(end + offset, text + offset, WR_LITERAL_PADDING);
        }
    } else {
        memcpy(end, text, length);
    }
    expander->buffer.count = count + length;
    expander->remaining_step_count -= (int64_t)(length / BYTES_PER_STEP);
    return true;
}

bool wr_append_expanded_text(wr_text_expander *expander, const char *text, size_t length) {
    return append_text(expander, text, length, false);
}

/* Returns how many props or pieces of terrain of the kind `kind_id` the subject has. */
static inline uint32_t get_kind_count(const wr_text_expander *expander, uint32_t kind_id) {
    const uint32_t *counts = expander->subject->kind_counts;
    return counts ? counts[kind_id] : 0;
}

static bool expand_nodes(wr_text_expander *expander, const wr_template *template, wr_seed seed);

/* The inline form of wr_expand_template. It makes no call for the most common cases: a single
 * literal, and a template that names a kind that the subject lacks. */
static inline bool expand_alternative(wr_text_expander *expander, const wr_template *template,
                                      wr_seed seed) {
    if (template->count == 0) {
        return append_text(expander, template->text, template->length, true);
    }
    return (template->required_kind_id == WR_NO_STRING_ID ||
            get_kind_count(expander, template->required_kind_id) > 0) &&
           expand_nodes(expander, template, seed);
}

/* Expands the first of the `count` `templates`, in an order that `seed` gives, that has an
 * expansion, and returns its index or NO_ENTRY. Unless `is_used` is NULL, only the templates whose
 * flag there equals `expected_flag` are tried. */
static inline uint32_t expand_any(wr_text_expander *expander, const wr_template *templates,
                                  uint32_t count, const bool *is_used, bool expected_flag,
                                  wr_seed seed) {
    /* An odd stride visits every index modulo a power of two. */
    uint32_t mask = UINT32_MAX >> __builtin_clz((count - 1) | 1);
    uint32_t stride = (uint32_t)seed | 1;
    uint32_t first_index = wr_random_index(seed, count);
    uint32_t index = first_index;
    uint32_t result = NO_ENTRY;
    int64_t probe_count = 0;
    do {
        probe_count++;
        if (index < count && (!is_used || is_used[index] == expected_flag) &&
            expand_alternative(expander, &templates[index], seed + index)) {
            result = index;
            break;
        }
        index = (index + stride) & mask;
    } while (index != first_index);
    expander->remaining_step_count -= probe_count;
    return result;
}

static bool expand_choice(wr_text_expander *expander, const wr_text_node *node, wr_seed seed) {
    for (;;) {
        const wr_template *alternatives = node->choice.alternatives;
        uint32_t count = node->choice.count;
        if (count == 1 ? expand_alternative(expander, alternatives, seed)
                       : expand_any(expander, alternatives, count, NULL, false, seed) != NO_ENTRY) {
            return true;
        }
        if (!node->choice.has_fallback) {
            return false;
        }
        node = alternatives[count].nodes;
        seed = wr_mix_bits(seed);
        expander->remaining_step_count--;
    }
}

/* Expands an unused entry of the list at `index`. If none applies, expands a used one and makes the
 * others unused. Returns the entry's index, or NO_ENTRY. */
static uint32_t expand_entry(wr_text_expander *expander, uint32_t index, wr_seed seed) {
    const wr_word_list *list = &expander->grammar->lists.items[index];
    bool *is_used = expander->is_entry_used + list->first_entry;
    uint32_t entry = expand_any(expander, list->entries, list->count, is_used, false, seed);
    if (entry == NO_ENTRY) {
        entry = memchr(is_used, true, list->count)
                    ? expand_any(expander, list->entries, list->count, is_used, true, seed)
                    : NO_ENTRY;
        if (entry == NO_ENTRY) {
            return NO_ENTRY;
        }
        memset(is_used, 0, list->count * sizeof *is_used);
    }
    is_used[entry] = true;
    return entry;
}

/* Returns a new value of the list at `index` for `owner`, or NULL if expansion is aborted. */
static wr_kept_text *sample_kept_text(wr_text_expander *expander, uint32_t index,
                                      wr_text_subject *owner) {
    wr_text_subject *subject = expander->subject;
    size_t start = expander->buffer.count;
    expander->subject = owner;
    uint32_t entry = expand_entry(
        expander, index, wr_mix_bits(owner->seed ^ expander->grammar->lists.items[index].salt));
    expander->subject = subject;
    size_t length = expander->buffer.count - start;
    expander->buffer.count = start;
    if (expander->remaining_step_count < 0) {
        return NULL;
    }
    wr_kept_text *kept = WR_NEW(expander->arena, wr_kept_text, 1);
    const char *text = wr_copy_literal(expander->arena, expander->buffer.items + start, length);
    if (!kept || !text) {
        abort_expansion(expander, true);
        return NULL;
    }
    /* The copy is retained, so it costs a step for each byte. */
    expander->remaining_step_count -= (int64_t)length;
    *kept = (wr_kept_text){NULL, entry == NO_ENTRY ? NULL : text, (uint32_t)length, index, entry};
    return kept;
}

const wr_kept_text *wr_get_kept_text(wr_text_expander *expander, uint32_t index) {
    wr_text_scope scope = expander->grammar->lists.items[index].scope;
    wr_text_subject *subject = expander->subject;
    if (scope != WR_SCOPE_ELEMENT) {
        if (!expander->kept_texts[index]) {
            expander->kept_texts[index] = sample_kept_text(
                expander, index, scope == WR_SCOPE_MAP ? &expander->map : expander->level);
        }
        return expander->kept_texts[index];
    }
    wr_kept_text *kept = subject->kept_texts;
    for (; kept && kept->list != index; kept = kept->next) {
        expander->remaining_step_count--;
    }
    if (!kept && (kept = sample_kept_text(expander, index, subject))) {
        kept->next = subject->kept_texts;
        subject->kept_texts = kept;
    }
    return kept;
}

/* Expands the list or field of `node`. Removes WR_MODIFIER_PLURAL from `*modifiers` if the entry
 * has its own plural. */
static bool expand_list(wr_text_expander *expander, const wr_text_node *node, wr_seed seed,
                        unsigned *modifiers) {
    const wr_word_list *list = &expander->grammar->lists.items[node->list];
    if (list->scope == WR_SCOPE_NONE) {
        return expand_entry(expander, node->list, seed) != NO_ENTRY;
    }
    const wr_kept_text *kept = wr_get_kept_text(expander, node->list);
    if (!kept || !kept->text) {
        return false;
    }
    bool is_field = node->kind == WR_TEXT_FIELD;
    if (is_field || *modifiers & WR_MODIFIER_PLURAL) {
        expander->remaining_step_count -= list->fields[kept->entry].count;
        uint32_t field =
            wr_find_entry_field(list, kept->entry, is_field ? node->field_id : WR_PLURAL_FIELD_ID);
        if (field != WR_NO_STRING_ID) {
            *modifiers &= is_field ? ~0U : ~(unsigned)WR_MODIFIER_PLURAL;
            return expand_entry(expander, field, seed) != NO_ENTRY;
        }
    }
    return !is_field && append_text(expander, kept->text, kept->length, true);
}

/* Stores in `*value` the fact, kind or sample of a range that `node` names. Returns false if the
 * subject has none. */
static inline bool get_value(const wr_text_expander *expander, const wr_text_node *node,
                             wr_seed seed, wr_fact_value *value) {
    const wr_text_subject *subject = expander->subject;
    if (node->kind == WR_TEXT_FACT) {
        return subject->get_fact && subject->get_fact(subject->state, node->fact, value);
    }
    if (node->kind == WR_TEXT_RANGE) {
        value->number = wr_random_int(seed, node->low, node->high);
        return true;
    }
    value->text = expander->grammar->kinds.list.items[node->kind_id].text;
    value->number = get_kind_count(expander, node->kind_id);
    return value->number > 0;
}

/* Returns `number` as a word if `uses_word` and it has one, and otherwise as digits in `buffer`. */
static const char *format_integer(int64_t number, bool uses_word, wr_number_buffer *buffer) {
    const char *word = uses_word ? wr_get_number_word(number) : NULL;
    if (!word) {
        *wr_append_integer(buffer->text, number) = '\0';
    }
    return word ? word : buffer->text;
}

/* Appends `value` of `node`. The hyphens in the name of a kind become spaces. */
static bool append_value(wr_text_expander *expander, const wr_text_node *node,
                         wr_fact_value value) {
    wr_number_buffer digits;
    const char *text =
        value.text ? value.text
                   : format_integer(value.number, node->modifiers & WR_MODIFIER_WORDS, &digits);
    size_t start = expander->buffer.count;
    if (!append_text(expander, text, strlen(text), false)) {
        return false;
    }
    bool is_kind = node->kind == WR_TEXT_KIND ||
                   (node->kind == WR_TEXT_FACT && (node->fact.subject == WR_SUBJECT_PROP ||
                                                   node->fact.subject == WR_SUBJECT_TERRAIN));
    for (size_t i = start; is_kind && i < expander->buffer.count; i++) {
        expander->buffer.items[i] =
            expander->buffer.items[i] == '-' ? ' ' : expander->buffer.items[i];
    }
    return true;
}

/* Inflects `phrase`, which names `count` things, as `modifiers` require. */
static void apply_modifiers(wr_phrase *phrase, unsigned modifiers, int64_t count) {
    bool has_several = count > 1;
    if (modifiers & WR_MODIFIER_PLURAL ||
        (modifiers & (WR_MODIFIER_THE | WR_MODIFIER_COUNT) && has_several)) {
        wr_make_plural(phrase);
    }
    if (modifiers & WR_MODIFIER_POSSESSIVE) {
        wr_make_possessive(phrase);
    }
    if (modifiers & WR_MODIFIER_COUNT && has_several) {
        wr_number_buffer digits;
        wr_prepend_word(phrase, format_integer(count, true, &digits));
    } else if (modifiers & (WR_MODIFIER_A | WR_MODIFIER_COUNT) ||
               (modifiers & WR_MODIFIER_ONE && has_several && wr_is_countable(*phrase))) {
        wr_add_indefinite_article(phrase);
    } else if (modifiers & (WR_MODIFIER_THE | WR_MODIFIER_ONE)) {
        wr_prepend_word(phrase, "the");
    }
    if (modifiers & WR_MODIFIER_TITLE) {
        wr_make_title_case(phrase);
    }
    if (modifiers & WR_MODIFIER_CAPITAL) {
        phrase->text[0] = wr_to_upper(phrase->text[0]);
    }
}

/* Expands the reference `node`, with its modifiers and without its test. */
static bool expand_reference(wr_text_expander *expander, const wr_text_node *node, wr_seed seed) {
    size_t start = expander->buffer.count;
    unsigned modifiers = node->modifiers;
    wr_fact_value value = {};
    if (node->kind == WR_TEXT_LIST || node->kind == WR_TEXT_FIELD
            ? !expand_list(expander, node, seed, &modifiers)
            : !get_value(expander, node, seed, &value) || !append_value(expander, node, value)) {
        return false;
    }
    if (modifiers == 0 || expander->buffer.count == start) {
        return true;
    }
    if (!reserve_bytes(expander, 0)) {
        return false;
    }
    wr_phrase phrase = {expander->buffer.items + start, expander->buffer.count - start};
    apply_modifiers(&phrase, modifiers, value.number);
    expander->buffer.count = start + phrase.length;
    expander->remaining_step_count -= (int64_t)phrase.length / 4;
    return true;
}

/* Returns whether the test of `node` holds, before any negation. */
static bool evaluate_test(wr_text_expander *expander, const wr_text_node *node, wr_seed seed) {
    if (node->test != WR_TEST_EQUAL && node->kind != WR_TEXT_LIST && node->kind != WR_TEXT_FIELD) {
        wr_fact_value value = {};
        return get_value(expander, node, seed, &value) &&
               (node->test == WR_TEST_EXISTS ||
                (node->test == WR_TEST_LESS ? value.number < node->bound
                                            : value.number > node->bound));
    }
    size_t start = expander->buffer.count;
    bool holds = expand_reference(expander, node, seed) &&
                 (node->test == WR_TEST_EXISTS ||
                  (expander->buffer.count - start == node->length &&
                   memcmp(expander->buffer.items + start, node->text, node->length) == 0));
    expander->buffer.count = start;
    return holds;
}

/* As wr_expand_template, for a `template` that has nodes. */
static bool expand_nodes(wr_text_expander *expander, const wr_template *template, wr_seed seed) {
    size_t start = expander->buffer.count;
    expander->remaining_step_count -= template->count;
    if (expander->remaining_step_count < 0) {
        return false;
    }
    __builtin_prefetch(&template->nodes[template->count / 2]);
    __builtin_prefetch(&template->nodes[template->count - 1]);
    for (uint32_t i = 0; i < template->count; i++) {
        const wr_text_node *node = &template->nodes[i];
        bool ok = false;
        if (node->kind == WR_TEXT_LITERAL) {
            ok = append_text(expander, node->text, node->length, true);
        } else if (node->kind == WR_TEXT_CHOICE) {
            ok = expand_choice(expander, node, wr_derive_seed(seed, i));
        } else if (node->test == WR_TEST_NONE) {
            ok = expand_reference(expander, node, wr_derive_seed(seed, i));
        } else if (node->kind == WR_TEXT_KIND && node->test == WR_TEST_EXISTS) {
            ok = (get_kind_count(expander, node->kind_id) > 0) != node->is_negated;
        } else if (node->kind == WR_TEXT_FACT && node->test == WR_TEST_EXISTS) {
            ok = get_value(expander, node, seed, &(wr_fact_value){}) != node->is_negated;
        } else {
            ok = evaluate_test(expander, node, wr_derive_seed(seed, i)) != node->is_negated;
        }
        if (!ok) {
            expander->buffer.count = start;
            return false;
        }
    }
    return true;
}

bool wr_expand_template(wr_text_expander *expander, const wr_template *template, wr_seed seed) {
    return expand_alternative(expander, template, seed);
}
