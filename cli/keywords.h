/* The keywords that a flag or property accepts, for help, the reference page and completion. */
#ifndef CLI_KEYWORDS_H
#define CLI_KEYWORDS_H

#include "flags.h"

/* Keywords separated by ", ". It is empty if the value is not an enumeration. */
typedef struct keyword_list {
    char text[1024];
} keyword_list;

/* Returns the keywords of `property`, without their synonyms. */
keyword_list get_property_keywords(const warren_property *property);

/* Returns the keywords that `variable` accepts. A variable whose default is a splitter accepts
 * the names of all splitters. */
keyword_list get_variable_keywords(const warren_variable *variable);

/* Returns the keywords that the command's flag `id` accepts. */
keyword_list get_flag_keywords(flag_id id);

/* Returns whether `list` contains `keyword`. */
bool has_keyword(keyword_list list, const char *keyword);

#endif
