/* The public functions of <warren/town.h>. */
#include <warren/town.h>

#include "kinds/town/serialize.h"

/* Returns whether `*index` is less than `count`. If not, subtracts `count`, which makes it an
 * index into the next list. */
static bool select_list(size_t *index, size_t count) {
    bool is_in_list = *index < count;
    *index -= is_in_list ? 0 : count;
    return is_in_list;
}

static warren_town_part make_path_part(warren_town_kind kind, const wr_town_path *path) {
    return (warren_town_part){kind,
                              .region = path->region,
                              .name = path->name,
                              .points = path->points,
                              .point_count = path->count,
                              .width = path->width};
}

/* Stores in `*part` the path at `*index` in the concatenation of the `count` `lists`, whose kinds
 * start at `first_kind`. If there is none, reduces `*index` as select_list does. */
static bool find_path_part(const wr_town_paths *const *lists, size_t count,
                           warren_town_kind first_kind, size_t *index, warren_town_part *part) {
    for (size_t i = 0; i < count; i++) {
        if (select_list(index, lists[i]->count)) {
            *part = make_path_part((warren_town_kind)(first_kind + i), &lists[i]->items[*index]);
            return true;
        }
    }
    return false;
}

/* As find_part, among the rings of the sea, the piers and the ships. */
static bool find_coastal_part(const wr_town *town, size_t index, warren_town_part *part) {
    const wr_polygon *sea = town->sea.polygon;
    if (sea && select_list(&index, sea->ring_count)) {
        const wr_ring *ring = &sea->rings[index];
        *part = (warren_town_part){ring->is_hole ? WARREN_TOWN_ISLAND : WARREN_TOWN_SEA,
                                   .name = ring->is_hole ? NULL : town->sea_name,
                                   .points = ring->points, .point_count = ring->count};
        return true;
    }
    const wr_town_paths *paths[] = {&town->piers, &town->ships};
    return find_path_part(paths, WR_COUNT_OF(paths), WARREN_TOWN_PIER, &index, part);
}

/* Stores in `*part` the part at `index` in the concatenation of the town's lists. Returns false
 * if `index` is past the end. */
static bool find_part(const wr_town *town, size_t index, warren_town_part *part) {
    if (select_list(&index, town->parcels.count)) {
        const wr_parcel *parcel = &town->parcels.items[index];
        *part = (warren_town_part){(warren_town_kind)parcel->kind, .region = parcel->region,
                                   .name = parcel->name};
        part->ground = parcel->kind == WR_BLOCK ? wr_ground_names[parcel->ground] : NULL;
        return true;
    }
    if (select_list(&index, town->buildings.count)) {
        const wr_building *building = &town->buildings.items[index];
        *part = (warren_town_part){WARREN_TOWN_BUILDING, .region = building->region,
                                   .height = building->height};
        return true;
    }
    if (select_list(&index, town->river.count > 0)) {
        *part = make_path_part(WARREN_TOWN_RIVER, &town->river);
        return true;
    }
    const wr_town_paths *paths[] = {&town->streets, &town->bridges, &town->walls};
    if (find_path_part(paths, WR_COUNT_OF(paths), WARREN_TOWN_STREET, &index, part)) {
        return true;
    }
    const wr_town_circles *circles[] = {&town->towers, &town->gates, &town->trees};
    for (size_t i = 0; i < WR_COUNT_OF(circles); i++) {
        if (select_list(&index, circles[i]->count)) {
            const wr_town_circle *circle = &circles[i]->items[index];
            *part = (warren_town_part){(warren_town_kind)(WARREN_TOWN_TOWER + i),
                                       .points = &circle->center, .point_count = 1,
                                       .width = 2 * circle->radius};
            return true;
        }
    }
    return find_coastal_part(town, index, part);
}

bool warren_town_part_at(const warren_map *map, size_t index, warren_town_part *part) {
    if (!wr_get_town(map) || !find_part(wr_get_town(map), index, part)) {
        return false;
    }
    part->kind_name = wr_town_kind_names[part->kind];
    return true;
}

bool warren_town_poi_at(const warren_map *map, size_t index, warren_town_poi *poi) {
    const wr_town *town = wr_get_town(map);
    if (!town || index >= town->pois.count) {
        return false;
    }
    const wr_poi *source = &town->pois.items[index];
    const wr_building *building = &town->buildings.items[source->building];
    *poi = (warren_town_poi){.number = (uint32_t)index + 1,
                             .region = building->region,
                             .point = source->point,
                             .type = wr_building_use_names[building->use],
                             .name = source->name,
                             .owner = source->owner,
                             .ward = source->ward,
                             .note = source->note};
    return true;
}

const char *warren_town_name(const warren_map *map) {
    return wr_get_town(map) ? wr_get_town(map)->name : NULL;
}

double warren_town_enlargement(const warren_map *map) {
    return wr_get_town(map) ? wr_get_town(map)->enlargement : 1;
}
