#include "base/english.h"

#include <string.h>

#include "base/text.h"

/* A lower-case word and its length. */
typedef struct word {
    const char *text;
    size_t length;
} word;

#define WORD(text) {text, sizeof(text) - 1}

/* Returns whether the `pattern.length` bytes at `text` spell `pattern`, in any case. */
static inline bool matches_word(const char *text, word pattern) {
    for (size_t i = pattern.length; i-- > 0;) {
        if (wr_to_lower(text[i]) != pattern.text[i]) {
            return false;
        }
    }
    return true;
}

static inline bool has_suffix(wr_phrase phrase, word suffix) {
    return phrase.length >= suffix.length &&
           matches_word(phrase.text + phrase.length - suffix.length, suffix);
}

/* Returns whether `phrase` starts with one of the `count` `prefixes`, or equals one if
 * `is_whole`. */
static inline bool has_any_prefix(wr_phrase phrase, const word *prefixes, size_t count,
                                  bool is_whole) {
    for (size_t i = 0; i < count; i++) {
        if ((is_whole ? phrase.length == prefixes[i].length
                      : phrase.length >= prefixes[i].length) &&
            matches_word(phrase.text, prefixes[i])) {
            return true;
        }
    }
    return false;
}

static bool is_vowel(char character) {
    char lower = wr_to_lower(character);
    return lower == 'a' || lower == 'e' || lower == 'i' || lower == 'o' || lower == 'u';
}

/* Returns the word of `phrase` that starts at `offset`. A hyphen ends it. */
static wr_phrase get_word_at(wr_phrase phrase, size_t offset) {
    size_t end = offset;
    while (end < phrase.length && phrase.text[end] != ' ' && phrase.text[end] != '-') {
        end++;
    }
    return (wr_phrase){phrase.text + offset, end - offset};
}

/* The prepositions, and then the other words that a title leaves in lower case. */
static const word minor_words[] = {WORD("of"),   WORD("in"),  WORD("at"), WORD("on"),  WORD("with"),
                                   WORD("from"), WORD("for"), WORD("to"), WORD("the"), WORD("a"),
                                   WORD("an"),   WORD("and"), WORD("or")};
static constexpr size_t PREPOSITION_COUNT = 8;

/* Replaces `removed_length` bytes at `offset` of `phrase` with `replacement`. */
static void replace_range(wr_phrase *phrase, size_t offset, size_t removed_length,
                          word replacement) {
    memmove(phrase->text + offset + replacement.length, phrase->text + offset + removed_length,
            phrase->length - offset - removed_length);
    memcpy(phrase->text + offset, replacement.text, replacement.length);
    phrase->length = phrase->length + replacement.length - removed_length;
}

/* Returns whether `phrase` ends in an s that is not that of "glass", "fungus" or "trellis". */
static bool ends_like_plural(wr_phrase phrase) {
    char previous = phrase.length > 1 ? wr_to_lower(phrase.text[phrase.length - 2]) : 's';
    return has_suffix(phrase, (word)WORD("s")) && previous != 's' && previous != 'u' &&
           previous != 'i';
}

bool wr_is_countable(wr_phrase noun) {
    static const word mass_nouns[] = {WORD("armor"),  WORD("armour"), WORD("debris"), WORD("ore"),
                                      WORD("refuse"), WORD("rubble"), WORD("straw")};
    return !ends_like_plural(noun) &&
           !has_any_prefix(noun, mass_nouns, WR_COUNT_OF(mass_nouns), true);
}

/* For the first `suffix` that a noun has, its last `removed_length` bytes become `ending`. */
static const struct plural_rule {
    word suffix;
    size_t removed_length;
    word ending;
} plural_rules[] = {
    {WORD("human"), 0, WORD("s")},    {WORD("shaman"), 0, WORD("s")},
    {WORD("talisman"), 0, WORD("s")}, {WORD("man"), 2, WORD("en")},
    {WORD("child"), 0, WORD("ren")},  {WORD("mouse"), 4, WORD("ice")},
    {WORD("louse"), 4, WORD("ice")},  {WORD("goose"), 4, WORD("eese")},
    {WORD("tooth"), 4, WORD("eeth")}, {WORD("foot"), 3, WORD("eet")},
    {WORD("sheep"), 0, WORD("")},     {WORD("deer"), 0, WORD("")},
    {WORD("fish"), 0, WORD("")},      {WORD("folk"), 0, WORD("")},
    {WORD("thief"), 1, WORD("ves")},  {WORD("eaf"), 1, WORD("ves")},
    {WORD("loaf"), 1, WORD("ves")},   {WORD("arf"), 1, WORD("ves")},
    {WORD("alf"), 1, WORD("ves")},    {WORD("elf"), 1, WORD("ves")},
    {WORD("olf"), 1, WORD("ves")},    {WORD("ife"), 2, WORD("ves")},
    {WORD("phagus"), 2, WORD("i")},   {WORD("fungus"), 2, WORD("i")},
    {WORD("culus"), 2, WORD("i")},    {WORD("box"), 0, WORD("es")},
    {WORD("fox"), 0, WORD("es")},     {WORD("ox"), 0, WORD("en")},
    {WORD("hero"), 0, WORD("es")},    {WORD("echo"), 0, WORD("es")},
    {WORD("ch"), 0, WORD("es")},      {WORD("sh"), 0, WORD("es")},
    {WORD("s"), 0, WORD("es")},       {WORD("x"), 0, WORD("es")},
    {WORD("z"), 0, WORD("es")},       {WORD("ay"), 0, WORD("s")},
    {WORD("ey"), 0, WORD("s")},       {WORD("oy"), 0, WORD("s")},
    {WORD("y"), 1, WORD("ies")},
};

void wr_make_plural(wr_phrase *phrase) {
    wr_phrase head = get_word_at(*phrase, 0);
    while (head.length < phrase->length) {
        wr_phrase next = get_word_at(*phrase, head.length + 1);
        if (has_any_prefix(next, minor_words, PREPOSITION_COUNT, true)) {
            break;
        }
        head.length += 1 + next.length;
    }
    if (head.length == 0 || !wr_is_countable(head)) {
        return;
    }
    char last = wr_to_lower(head.text[head.length - 1]);
    for (size_t i = 0; i < WR_COUNT_OF(plural_rules); i++) {
        const struct plural_rule *rule = &plural_rules[i];
        if (rule->suffix.text[rule->suffix.length - 1] == last && has_suffix(head, rule->suffix)) {
            replace_range(phrase, head.length - rule->removed_length, rule->removed_length,
                          rule->ending);
            return;
        }
    }
    replace_range(phrase, head.length, 0, (word)WORD("s"));
}

void wr_make_possessive(wr_phrase *phrase) {
    replace_range(phrase, phrase->length, 0, (word){"'s", ends_like_plural(*phrase) ? 1 : 2});
}

/* Returns whether the spoken form of `phrase`, which is not empty, starts with a vowel. */
static bool starts_with_vowel_sound(wr_phrase phrase) {
    static const word vowel_prefixes[] = {WORD("hour"), WORD("honest"), WORD("hono"), WORD("heir"),
                                          WORD("unin"), WORD("unim"),   WORD("unid"), WORD("8")};
    static const word consonant_prefixes[] = {WORD("uni"),  WORD("use"),  WORD("usu"), WORD("uri"),
                                              WORD("ute"),  WORD("uti"),  WORD("eu"),  WORD("ewe"),
                                              WORD("once"), WORD("one-"), WORD("one ")};
    static const word vowel_numbers[] = {WORD("11"), WORD("18")};
    if (has_any_prefix(phrase, vowel_prefixes, WR_COUNT_OF(vowel_prefixes), false)) {
        return true;
    }
    if (wr_is_digit(phrase.text[0])) {
        return has_any_prefix(get_word_at(phrase, 0), vowel_numbers, WR_COUNT_OF(vowel_numbers),
                              true);
    }
    return is_vowel(phrase.text[0]) &&
           !has_any_prefix(phrase, consonant_prefixes, WR_COUNT_OF(consonant_prefixes), false);
}

void wr_add_indefinite_article(wr_phrase *phrase) {
    if (phrase->length > 0) {
        wr_prepend_word(phrase, starts_with_vowel_sound(*phrase) ? "an" : "a");
    }
}

void wr_prepend_word(wr_phrase *phrase, const char *text) {
    size_t length = strlen(text);
    WR_ASSERT(length < WR_INFLECTION_SIZE);
    replace_range(phrase, 0, 0, (word){text, length + 1});
    phrase->text[length] = ' ';
}

void wr_make_title_case(wr_phrase *phrase) {
    for (size_t offset = 0; offset < phrase->length;) {
        wr_phrase next = get_word_at(*phrase, offset);
        if (offset == 0 || !has_any_prefix(next, minor_words, WR_COUNT_OF(minor_words), true)) {
            next.text[0] = wr_to_upper(next.text[0]);
        }
        offset += next.length + 1;
    }
}

const char *wr_get_number_word(int64_t number) {
    static const char *const words[] = {
        "zero",     "one",     "two",     "three",     "four",     "five",     "six",
        "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",   "thirteen",
        "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"};
    return (uint64_t)number < WR_COUNT_OF(words) ? words[number] : NULL;
}
