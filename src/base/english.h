/* English inflection, by spelling. Only ASCII letters are examined or changed. */
#ifndef WR_BASE_ENGLISH_H
#define WR_BASE_ENGLISH_H

#include <warren/base.h>

/* Text that is inflected in place. It is not terminated, and its buffer has WR_INFLECTION_SIZE
 * spare bytes for each call. */
typedef struct wr_phrase {
    char *text;
    size_t length;
} wr_phrase;

/* The most bytes by which one function lengthens a phrase. */
constexpr size_t WR_INFLECTION_SIZE = 32;

/* Returns false if `noun` is spelled like a regular plural, or is a common mass noun such as
 * "straw". */
bool wr_is_countable(wr_phrase noun);

/* Makes the head noun of `phrase` plural: its last word, or the last before a preposition. A noun
 * that is not countable is unchanged. */
void wr_make_plural(wr_phrase *phrase);

/* Appends "'s" to `phrase`, or only the apostrophe if it ends like a regular plural. */
void wr_make_possessive(wr_phrase *phrase);

/* Prepends "a" or "an" to `phrase`. */
void wr_add_indefinite_article(wr_phrase *phrase);

/* Prepends the word `text`, which is shorter than WR_INFLECTION_SIZE, and a space to `phrase`. */
void wr_prepend_word(wr_phrase *phrase, const char *text);

/* Capitalizes the first word of `phrase`, and every other that is not an article, a conjunction or
 * a short preposition. */
void wr_make_title_case(wr_phrase *phrase);

/* Returns `number` as a word, or NULL unless it is from 0 to 20. */
const char *wr_get_number_word(int64_t number);

/* Returns `character` in upper case if it is an ASCII letter, and otherwise unchanged. */
static inline char wr_to_upper(char character) {
    return (char)(character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character);
}

#endif
