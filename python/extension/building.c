/* Describes buildings and a town's points of interest, and enters a town's buildings. */
#include "extension.h"

static PyObject *describe_building(PyObject *, PyObject *arguments) {
    const warren_map *map = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", py_to_map, &map)) {
        return NULL;
    }
    const warren_building *building = warren_map_building(map);
    return building ? Py_BuildValue("szz", building->type, building->name, building->owner)
                    : Py_NewRef(Py_None);
}

static PyObject *describe_storey(PyObject *, PyObject *arguments) {
    py_level source;
    warren_storey storey;
    if (!PyArg_ParseTuple(arguments, "O&", py_to_level, &source)) {
        return NULL;
    }
    if (!warren_level_storey(source.level, &storey)) {
        return Py_NewRef(Py_None);
    }
    PyObject *windows = NULL;
    warren_window window;
    COLLECT(windows, i, warren_level_window_at(source.level, i, &window),
            Py_BuildValue("iis", window.cell.x, window.cell.y, py_heading_names[window.side]));
    return Py_BuildValue("zi(ii)sN", storey.name, storey.elevation, storey.entrance.x,
                         storey.entrance.y, py_heading_names[storey.front], windows);
}

static PyObject *list_points_of_interest(PyObject *, PyObject *arguments) {
    const warren_map *map = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", py_to_map, &map)) {
        return NULL;
    }
    PyObject *points = NULL;
    warren_town_poi poi;
    COLLECT(points, i, warren_town_poi_at(map, i, &poi),
            Py_BuildValue("Iszzzz(dd)", poi.number, poi.type, poi.name, poi.owner, poi.ward,
                          poi.note, poi.point.x, poi.point.y));
    return points;
}

static PyObject *enter_building(PyObject *, PyObject *arguments) {
    const warren_map *town = NULL;
    const char *selector = NULL;
    if (!PyArg_ParseTuple(arguments, "O&s", py_to_map, &town, &selector)) {
        return NULL;
    }
    warren_error error;
    warren_map *map = NULL;
    WITHOUT_GIL(map = warren_town_enter(town, selector, NULL, &error));
    return py_wrap_map(map, &error);
}

PyMethodDef py_building_methods[] = {METHOD(describe_building),
                                     METHOD(describe_storey),
                                     METHOD(list_points_of_interest),
                                     METHOD(enter_building),
                                     {}};
