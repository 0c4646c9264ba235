#include "kinds/level/types/materials.h"

const wr_material_type wr_materials[WR_MATERIAL_COUNT] = {
    [WR_MATERIAL_WATER] = {.name = "water", .color = 0x7fb2c9ffU, .blocks_movement = true},
    [WR_MATERIAL_LAVA] = {.name = "lava", .color = 0xe8622affU, .blocks_movement = true},
    [WR_MATERIAL_CHASM] = {.name = "chasm", .color = 0x26221fffU, .blocks_movement = true},
    [WR_MATERIAL_RUBBLE] = {.name = "rubble", .color = 0xb5aa98ffU},
};
