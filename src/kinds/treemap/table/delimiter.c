/* Detects whether a table is JSON or delimited text, and its delimiter. */
#include <warren/treemap.h>

#include "base/text.h"
#include "kinds/treemap/table/amount.h"

constexpr size_t SAMPLE_SIZE = 65536;
/* A header outweighs this many title lines, such as "Sales, 2024" above rows like "a;1,5". */
constexpr size_t MAX_TITLE_LINE_COUNT = 4;

/* Of two with equal scores the earlier wins, since names and numbers often contain the later. */
static const char candidates[] = "\t;|,";

typedef struct delimiter_score {
    size_t divided_count; /* The lines that the delimiter divides. */
    size_t row_count;     /* Those of them in which a field is a number. */
    bool has_header;      /* A divided line with no number directly precedes one with a number. */
} delimiter_score;

/* Returns whether the field from `start` to `end`, which may be quoted, is a number. */
static bool is_number_field(const char *start, const char *end) {
    wr_text_slice field = wr_trim_text(start, (size_t)(end - start));
    size_t quote_length = field.length >= 2 && field.text[0] == '"';
    wr_data_node cell = {.type = WR_DATA_TEXT,
                         .text = field.text + quote_length,
                         .count = field.length - 2 * quote_length};
    wr_amount amount = wr_parse_any_amount(&cell);
    /* A long unit is the rest of a line that the wrong delimiter left whole. */
    return !isnan(amount.value) && wr_is_short_unit(amount.unit);
}

/* Scores how well `delimiter` divides the lines from `text` to `end`. */
static delimiter_score score_delimiter(const char *text, const char *end, char delimiter) {
    delimiter_score score = {};
    bool is_quoted = false;
    bool is_divided = false;
    bool has_number = false;
    bool follows_text_row = false;
    for (const char *cursor = text, *field = text, *line = text; cursor <= end; cursor++) {
        bool ends_line = cursor == end || (!is_quoted && (*cursor == '\n' || *cursor == '\r'));
        if (ends_line || (!is_quoted && *cursor == delimiter)) {
            has_number = has_number || is_number_field(field, cursor);
            is_divided |= !ends_line;
            field = cursor + 1;
        } else if (*cursor == '"' && (*field == '"' || *field == ' ')) {
            is_quoted = !is_quoted;
        }
        if (ends_line && cursor > line) {
            score.divided_count += is_divided;
            score.row_count += is_divided && has_number;
            score.has_header |= is_divided && has_number && follows_text_row;
            follows_text_row = is_divided && !has_number;
            is_divided = has_number = false;
        }
        line = ends_line ? cursor + 1 : line;
    }
    return score;
}

/* Returns whether the candidate with the score `later` beats the one with the score `earlier`. */
static bool is_better_score(delimiter_score later, delimiter_score earlier) {
    if (later.row_count == 0 && earlier.row_count == 0) {
        return later.divided_count > earlier.divided_count;
    }
    bool lacks_header = earlier.has_header && !later.has_header;
    return later.row_count > earlier.row_count + (lacks_header ? MAX_TITLE_LINE_COUNT : 0);
}

/* Returns whether the trimmed `text` is meant as JSON. A title such as "[Draft] Budget" also starts
 * with a bracket. */
static bool is_json(wr_text_slice text) {
    if (text.length == 0 || text.text[0] != '[') {
        return text.length > 0 && text.text[0] == '{';
    }
    wr_text_slice rest = wr_trim_text(text.text + 1, text.length - 1);
    size_t number_length = wr_parse_number(rest.text, rest.length).length;
    return number_length == rest.length || text.text[text.length - 1] == ']' ||
           strchr(number_length > 0 ? "," : "{[]\"", rest.text[number_length]);
}

/* Returns `text` without a first line that is a // comment or a Markdown fence. JSON allows
 * neither, but its parser then names the fault, and that of delimited text would not. */
static wr_text_slice skip_comment_or_fence(wr_text_slice text) {
    static const char *const openers[] = {"//", "```", NULL};
    wr_text_slice rest = text;
    const char *end =
        wr_remove_prefix(&rest, openers).length > 0 ? memchr(text.text, '\n', text.length) : NULL;
    return end ? wr_trim_text(end, text.length - (size_t)(end - text.text)) : text;
}

char warren_table_delimiter(const char *text, size_t length) {
    wr_text_slice sample = wr_trim_text(text, length);
    if (is_json(skip_comment_or_fence(sample))) {
        return 0;
    }
    const char *end = sample.text + WR_MIN(sample.length, SAMPLE_SIZE);
    /* A truncated line could favour the wrong delimiter. */
    while (sample.length > SAMPLE_SIZE && end > sample.text && *end != '\n' && *end != '\r') {
        end--;
    }
    char best = candidates[0];
    delimiter_score best_score = {};
    for (const char *candidate = candidates; *candidate; candidate++) {
        delimiter_score score = score_delimiter(sample.text, end, *candidate);
        if (is_better_score(score, best_score)) {
            best = *candidate;
            best_score = score;
        }
    }
    return best;
}
