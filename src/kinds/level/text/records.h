/* What a reroll needs to compose the notes of the rooms that it keeps. Each is composed again from
 * the same state, so it changes only where it mentions a door, a key or a room that has changed. */
#ifndef WR_KINDS_LEVEL_TEXT_RECORDS_H
#define WR_KINDS_LEVEL_TEXT_RECORDS_H

#include "kinds/level/level.h"
#include "layout/text.h"

/* The inputs of one room's note. */
typedef struct wr_note_record {
    const wr_text_checkpoint *checkpoint; /* NULL if the note has no text(). */
    wr_element first, second;
    wr_seed seed;
    struct wr_kept_text *kept_texts;
    wr_room_roles roles;
    bool has_clue;
    wr_door clue_door;
} wr_note_record;

/* One version of a level. It is in the layout's temporary arena. */
typedef struct wr_text_record {
    const struct wr_text_record *previous; /* The record that was made before it, of any level. */
    const wr_room *rooms;                  /* The array that identifies the version. */
    wr_note_record *notes;                 /* By room. */
    const wr_text_checkpoint *checkpoint;  /* The state after its last text. */
} wr_text_record;

#endif
