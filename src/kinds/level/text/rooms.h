/* The pass that composes the names and notes that use text(), and the level's wandering table and
 * streets. It runs last, so that text can name props, terrain and room numbers. */
#ifndef WR_KINDS_LEVEL_TEXT_ROOMS_H
#define WR_KINDS_LEVEL_TEXT_ROOMS_H

#include "kinds/level/contents.h"
#include "kinds/level/furnish/analysis.h"
#include "kinds/level/text/records.h"

/* Returns whether the level may have any text to compose. */
bool wr_needs_level_text(const wr_level_context *context, const wr_room_elements *elements);

/* Composes the texts. Unless `latest_record` is NULL, it points to the latest record of the map,
 * and receives one for this level. Returns false after reporting an error. */
[[nodiscard]] bool wr_compose_level_text(const wr_level_context *context,
                                         const wr_room_elements *elements,
                                         const wr_level_analysis *analysis,
                                         const wr_text_record **latest_record);

#endif
