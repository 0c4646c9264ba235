/* Reads and validates the properties that define a world. */
#include <inttypes.h>

#include "base/math.h"
#include "base/number.h"
#include "kinds/world/world.h"

constexpr int64_t MAX_WORLD_SIDE = (int64_t)1 << 60;

/* In a smaller level, passages could meet at a corner, which a window's border cannot show. */
constexpr int MIN_LEVEL_SIDE = 3;

/* Reads the size of one level from `element` into `world`. Fails unless it is valid. */
[[nodiscard]] static bool read_level_size(const wr_element *element, warren_world *world,
                                          warren_error *error) {
    double width = wr_get_length(element, WR_P_WIDTH, 0);
    double height = wr_get_length(element, WR_P_DEPTH, 0);
    if (width < MIN_LEVEL_SIDE || height < MIN_LEVEL_SIDE || width != floor(width) ||
        height != floor(height)) {
        return wr_fail_at(error, WARREN_ERROR_INPUT, wr_get_property_span(element, WR_P_WIDTH),
                          "a world's 'size' is that of one level, and must be integers of at least "
                          "%dx%d; got %sx%s",
                          MIN_LEVEL_SIDE, MIN_LEVEL_SIDE, wr_format_number(width).text,
                          wr_format_number(height).text);
    }
    world->level_width = (int32_t)width;
    world->level_height = (int32_t)height;
    return true;
}

int32_t wr_get_max_tier_count(int32_t span) {
    int32_t tiers = 0;
    for (int64_t side = MAX_WORLD_SIDE; side >= span; side /= span) {
        tiers++;
    }
    return tiers;
}

bool wr_read_world_parameters(const wr_element *element, wr_world_parameters *parameters,
                              warren_error *error) {
    *parameters =
        (wr_world_parameters){.world = {.span = (int32_t)wr_get_integer(element, WR_P_SPAN),
                                        .tiers = (int32_t)wr_get_integer(element, WR_P_TIERS)},
                              .loop_fraction = wr_get_number(element, WR_P_OUTER_LOOPS),
                              .seed = element->seed};
    warren_world *world = &parameters->world;
    if (world->tiers > wr_get_max_tier_count(world->span)) {
        return wr_fail_at(error, WARREN_ERROR_LIMIT, wr_get_property_span(element, WR_P_TIERS),
                          "a world is at most 2^60 levels a side, so a 'span' of %d allows %d "
                          "'tiers' at most; got %d",
                          (int)world->span, (int)wr_get_max_tier_count(world->span),
                          (int)world->tiers);
    }
    world->side = wr_get_block_side(world, 0);
    return read_level_size(element, world, error);
}

bool wr_validate_world_position(const warren_world *world, warren_place position, wr_span span,
                                warren_error *error) {
    return (WR_MIN(position.x, position.y) >= -world->side &&
            WR_MAX(position.x, position.y) < world->side) ||
           wr_fail_at(error, WARREN_ERROR_INPUT, span,
                      "level %" PRId64 ",%" PRId64
                      " is outside the world, whose coordinates run from %" PRId64 " to %" PRId64,
                      position.x, position.y, -world->side, world->side - 1);
}
