#include "support/geos.h"

#include "geometry/polygon.h"

static const double grid_size = 0x1p-26;

static GEOSGeometry **retained;
static size_t retained_count;
static bool is_initialized;

static void print_geos_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
}

static void shut_down_geos(void) {
    geos_clear();
    finishGEOS();
}

static void ensure_geos_initialized(void) {
    if (!is_initialized) {
        initGEOS(NULL, print_geos_error);
        assert_int_equal(atexit(shut_down_geos), 0);
        is_initialized = true;
    }
}

const GEOSGeometry *geos_retain(GEOSGeometry *geometry) {
    assert_non_null(geometry);
    GEOSGeometry **grown = realloc(retained, (retained_count + 1) * sizeof(GEOSGeometry *));
    if (!grown) {
        abort();
    }
    retained = grown;
    return retained[retained_count++] = geometry;
}

void geos_clear(void) {
    while (retained_count > 0) {
        GEOSGeom_destroy(retained[--retained_count]);
    }
    free(retained);
    retained = NULL;
}

const GEOSGeometry *geos_from_wkt(const char *well_known_text) {
    ensure_geos_initialized();
    return geos_retain(GEOSGeomFromWKT(well_known_text));
}

const GEOSGeometry *geos_from_geojson(const char *text) {
    ensure_geos_initialized();
    GEOSGeoJSONReader *reader = GEOSGeoJSONReader_create();
    GEOSGeometry *geometry = GEOSGeoJSONReader_readGeometry(reader, text);
    GEOSGeoJSONReader_destroy(reader);
    return geos_retain(geometry);
}

static GEOSCoordSequence *make_sequence(const wr_point *points, size_t count, bool is_closed) {
    GEOSCoordSequence *sequence = GEOSCoordSeq_create((unsigned)count + is_closed, 2);
    for (unsigned i = 0; i < count + is_closed; i++) {
        GEOSCoordSeq_setXY(sequence, i, points[i % count].x, points[i % count].y);
    }
    return sequence;
}

const GEOSGeometry *geos_from_line(const wr_point *points, size_t count) {
    ensure_geos_initialized();
    return geos_retain(GEOSGeom_createLineString(make_sequence(points, count, false)));
}

static GEOSGeometry **allocate_list(size_t count) {
    GEOSGeometry **list = calloc(count + 1, sizeof(GEOSGeometry *));
    if (!list) {
        abort();
    }
    return list;
}

/* Returns a retained collection of `type`, taking ownership of the array `members` and its
 * `count` items. */
static const GEOSGeometry *make_collection(int type, GEOSGeometry **members, size_t count) {
    GEOSGeometry *collection = GEOSGeom_createCollection(type, members, (unsigned)count);
    free(members);
    return geos_retain(collection);
}

/* Returns the union of the cells of `shape`. */
static const GEOSGeometry *convert_cells(const wr_shape *shape) {
    wr_box box = shape->box;
    GEOSGeometry **runs = allocate_list((size_t)(wr_get_box_width(box) * wr_get_box_depth(box)));
    size_t count = 0;
    for (int32_t y = (int32_t)box.top; y < box.bottom; y++) {
        for (int32_t x = (int32_t)box.left; x < box.right; x++) {
            int32_t left = x;
            while (wr_shape_has_cell(shape, x, y)) {
                x++;
            }
            if (x > left) {
                runs[count++] = GEOSGeom_createRectangle(left, y, x, y + 1);
            }
        }
    }
    return geos_retain(GEOSUnaryUnion(make_collection(GEOS_GEOMETRYCOLLECTION, runs, count)));
}

const GEOSGeometry *geos_from_shape(const wr_shape *shape) {
    ensure_geos_initialized();
    if (shape->cells) {
        return convert_cells(shape);
    }
    wr_box_outline box_outline;
    const wr_polygon *polygon = wr_get_outline(shape, &box_outline);
    GEOSGeometry **geometries = allocate_list(polygon->ring_count);
    for (uint32_t i = 0; i < polygon->ring_count; i++) {
        const wr_ring *ring = &polygon->rings[i];
        assert_true(ring->count >= 3);
        geometries[i] = GEOSGeom_createLinearRing(make_sequence(ring->points, ring->count, true));
    }
    size_t count = 0;
    for (uint32_t first = 0, end = 0; first < polygon->ring_count; first = end) {
        end = wr_get_component_end(polygon, first);
        geometries[count++] =
            GEOSGeom_createPolygon(geometries[first], geometries + first + 1, end - first - 1);
    }
    return make_collection(GEOS_MULTIPOLYGON, geometries, count);
}

const GEOSGeometry *geos_unite(const GEOSGeometry *const *parts, size_t count) {
    GEOSGeometry **copies = allocate_list(count);
    for (size_t i = 0; i < count; i++) {
        copies[i] = GEOSGeom_clone(parts[i]);
    }
    return geos_retain(
        GEOSUnaryUnionPrec(make_collection(GEOS_GEOMETRYCOLLECTION, copies, count), grid_size));
}

const GEOSGeometry *geos_intersect(const GEOSGeometry *a, const GEOSGeometry *b) {
    return geos_retain(GEOSIntersectionPrec(a, b, grid_size));
}

const GEOSGeometry *geos_subtract(const GEOSGeometry *a, const GEOSGeometry *b) {
    return geos_retain(GEOSDifferencePrec(a, b, grid_size));
}

double geos_get_area(const GEOSGeometry *geometry) {
    double area = 0;
    assert_true(GEOSArea(geometry, &area));
    return area;
}

/* Returns only the polygons of `geometry`. An overlay may also yield lines and points, which the
 * next overlay rejects. */
static const GEOSGeometry *extract_polygons(const GEOSGeometry *geometry) {
    int count = GEOSGetNumGeometries(geometry);
    GEOSGeometry **polygons = allocate_list((size_t)count);
    size_t polygon_count = 0;
    for (int i = 0; i < count; i++) {
        const GEOSGeometry *member = GEOSGetGeometryN(geometry, i);
        if (GEOSGeomTypeId(member) == GEOS_POLYGON) {
            polygons[polygon_count++] = GEOSGeom_clone(member);
        }
    }
    return make_collection(GEOS_MULTIPOLYGON, polygons, polygon_count);
}

double geos_get_mismatch_area(const GEOSGeometry *a, const GEOSGeometry *b) {
    return geos_get_area(
        geos_retain(GEOSSymDifferencePrec(extract_polygons(a), extract_polygons(b), grid_size)));
}

static bool has_correct_winding(const wr_polygon *polygon) {
    bool is_correct = !polygon->rings->is_hole;
    for (const wr_ring *ring = polygon->rings; ring < polygon->rings + polygon->ring_count;
         ring++) {
        GEOSCoordSequence *sequence = make_sequence(ring->points, ring->count, true);
        char is_counterclockwise = 0;
        GEOSCoordSeq_isCCW(sequence, &is_counterclockwise);
        GEOSCoordSeq_destroy(sequence);
        is_correct &= (is_counterclockwise != 0) != ring->is_hole;
    }
    return is_correct;
}

const GEOSGeometry *geos_from_valid_shape(const wr_shape *shape, const char *context) {
    const GEOSGeometry *geometry = geos_from_shape(shape);
    if (GEOSisValid(geometry) != 1) {
        fail_msg("%s: %s in %s", context, GEOSisValidReason(geometry), GEOSGeomToWKT(geometry));
    }
    if (shape->polygon && !has_correct_winding(shape->polygon)) {
        fail_msg("%s: a ring winds the wrong way in %s", context, GEOSGeomToWKT(geometry));
    }
    wr_box box = {0};
    GEOSGeom_getExtent(geometry, &box.left, &box.top, &box.right, &box.bottom);
    if (box.left != shape->box.left || box.top != shape->box.top || box.right != shape->box.right ||
        box.bottom != shape->box.bottom) {
        fail_msg("%s: the box is not tight around %s", context, GEOSGeomToWKT(geometry));
    }
    return geometry;
}
