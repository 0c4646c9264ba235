/* Numbers as people and spreadsheets write them: 1,234.5, 1.234,5, $12, 40%, 1.5G, 12 kg. */
#ifndef WR_KINDS_TREEMAP_TABLE_AMOUNT_H
#define WR_KINDS_TREEMAP_TABLE_AMOUNT_H

#include "kinds/treemap/table/cell.h"

typedef struct wr_notation {
    char decimal_mark;
    bool is_binary; /* K is 1024, as in the output of du. */
} wr_notation;

typedef struct wr_amount {
    double value;         /* NaN if the cell is not an amount. */
    wr_text_slice symbol; /* A currency or percent sign, or empty. */
    wr_text_slice unit;   /* Any other text without digits beside the number, or empty. */
    bool has_multiplier;  /* It has a suffix such as K, which `value` includes. */
} wr_amount;

/* What a cell holds, as far as its form shows. */
typedef enum wr_cell_kind : uint8_t {
    WR_CELL_BLANK,
    WR_CELL_TEXT,
    WR_CELL_NUMBER,
    WR_CELL_YEAR,     /* An integer from 1900 to 2099, written as four digits. */
    WR_CELL_QUANTITY, /* A number with a unit. */
    WR_CELL_KIND_COUNT
} wr_cell_kind;

/* Parses `cell` in `notation`. A dash alone, as accountants write it, has the value 0. */
wr_amount wr_parse_amount(const wr_data_node *cell, wr_notation notation);

/* Parses `cell` with whichever decimal mark fits it. */
wr_amount wr_parse_any_amount(const wr_data_node *cell);

/* Returns whether `unit` is empty or an abbreviation such as "kg" or "USD". A longer one may be a
 * factor, such as "million". */
bool wr_is_short_unit(wr_text_slice unit);

/* Returns the kind of `cell`. A year with words after it, as in "2023 sales", is text. */
wr_cell_kind wr_classify_cell(const wr_data_node *cell);

#endif
