/** The jobs that find what is under the pointer, and where an entry of the key is. */
import type {
    Box,
    Door,
    Edit,
    Level,
    Place,
    Point,
    Prop,
    Region,
    Room,
    Warren,
    WarrenMap,
} from "warren-maps";

import { type Build, buildProject, type ProjectRevision } from "./build.js";
import { getRoomKey } from "./edits.js";
import { getProjections, regionToSvgPath } from "./projection.js";
import { openWorld } from "./render.js";

/** A numbered room or point of interest. `level` is 1-based. */
export interface KeyEntry {
    readonly level: number;
    readonly number: number;
    /** In a world, the coordinates of the room's level. */
    readonly at?: Place;
}

/** What can be edited at one cell of a level. */
export interface InspectedCell {
    readonly level: number;
    readonly cell: Point;
    /** See `ProjectEdit.roomKey`. */
    readonly roomKey: string;
    readonly room?: Pick<Room, "number" | "name" | "note">;
    readonly door?: Door;
    readonly prop?: Prop;
}

/** A region that the inspector can select. */
export interface InspectedRegion {
    /** Undefined if the region cannot be rerolled. */
    readonly path?: string;
    /** The region's element as a selector, such as `chamber.cave`. */
    readonly selector: string;
    /** The recipe line of the rule that created the region, or 0. */
    readonly line: number;
    /** SVG path data, in map units. */
    readonly outline: string;
}

/** A room's name and note, a ward's name, or a treemap node's name and value. */
interface Caption {
    readonly label: string;
    readonly note: string;
}

export interface Inspection extends Caption {
    /** The regions that contain the point, from the innermost to the level's root. */
    readonly regions: readonly InspectedRegion[];
    /** Transforms map units to drawing units. */
    readonly matrix: DOMMatrix2DInit;
    readonly entry?: KeyEntry;
    readonly target?: InspectedCell;
    /** The value of `--enter` for the town's building here. */
    readonly building?: string;
}

/** A door in a thin wall is selected within this distance of it, in cells. */
const DOOR_REACH = 0.3;

function getRoomCaption(room: Room): Caption {
    return { label: `${room.number}. ${room.name ?? "Room"}`, note: room.note ?? "" };
}

/** Returns the caption of the treemap node, `room` or ward that contains the leaf `region`. */
function getCaption(map: WarrenMap, region: Region, room?: Room): Caption {
    const node = map.treemap[region.number];
    if (node) {
        return { label: node.name, note: node.value.toLocaleString() };
    }
    if (room) {
        return getRoomCaption(room);
    }
    const path = `${region.path}.`;
    const ward = map.town?.parts.find(
        (part) =>
            part.kind === "ward" && path.startsWith(`${map.regions.get(part.region)?.path ?? ""}.`),
    );
    return { label: ward?.name ?? "", note: "" };
}

/** Returns the caption, key entry and selector of the town's building that `region` is part of. */
function inspectBuilding(
    map: WarrenMap,
    region: Region,
    project: ProjectRevision,
): Partial<Inspection> {
    const isHit = (item: { region: number }): boolean =>
        item.region === region.number || item.region === region.parent?.number;
    const poi = map.town?.pois.find(isHit);
    if (poi) {
        return {
            label: `${poi.number}. ${poi.name ?? poi.type}`,
            note: project.view === "gm" ? (poi.note ?? "") : "",
            entry: { level: 1, number: poi.number },
            building: String(poi.number),
        };
    }
    const part = map.town?.parts.find((item) => item.kind === "building" && isHit(item));
    return part ? { building: map.regions.get(part.region)?.path } : {};
}

/** Returns the door of `level` at a point in map units. */
function findDoor(level: Level, [x, y]: Point): Door | undefined {
    return level.doors.find((door) => {
        const [across, along] =
            door.side === "west" ? [x - door.x, y - door.y] : [y - door.y, x - door.x];
        const isAcross = level.isThick ? across >= 0 && across < 1 : Math.abs(across) < DOOR_REACH;
        return isAcross && along >= 0 && along < door.width;
    });
}

/** Returns what can be edited at a point, in map units, of the level of `map` at `index`. */
function inspectCell(map: WarrenMap, index: number, point: Point): InspectedCell | undefined {
    const level = map.levels[index];
    const [x, y] = [Math.floor(point[0]), Math.floor(point[1])];
    const room = level?.roomAt(x, y);
    const door = level && findDoor(level, point);
    const prop = level?.props.findLast(
        (item) => x >= item.x && x < item.x + item.width && y >= item.y && y < item.y + item.height,
    );
    const roomKey = getRoomKey(map, index + 1, [x, y]);
    return (room ?? door ?? prop) && { level: index + 1, cell: [x, y], roomKey, room, door, prop };
}

/** Returns the innermost region of `root` that is seen at a point in drawing and in map units. */
function findRegion(
    { map, drawing }: Build,
    root: Region,
    [x, y]: Point,
    point: Point,
): Region | undefined {
    const solid = map.kind === "scene" ? map.pick(x / drawing.scale, y / drawing.scale) : undefined;
    const region = map.regions.at(...point, root);
    // Flat ground is one large solid, and the lot that lies on it is more precise.
    return solid && (solid.path.length >= (region?.path.length ?? 0) || !region) ? solid : region;
}

/**
 * Returns what is at a point in drawing units, or null outside the map. The players' view of levels
 * gives null too, since even the outline of a region can reveal a hidden room.
 */
export function inspectPoint(
    warren: Warren,
    project: ProjectRevision,
    [x, y]: Point,
): Inspection | null {
    const build = buildProject(warren, project);
    const { map } = build;
    if (project.view === "player" && map.kind === "levels") {
        return null;
    }
    for (const [index, { root, matrix }] of getProjections(build).entries()) {
        const transformed = matrix.inverse().transformPoint({ x, y });
        const point: Point = [transformed.x, transformed.y];
        const hitRegion = findRegion(build, root, [x, y], point);
        if (hitRegion) {
            const target = inspectCell(map, index, point);
            const room = map.levels[index]?.roomAt(Math.floor(point[0]), Math.floor(point[1]));
            const deepest = map.regions.get(room?.region ?? hitRegion.number) ?? hitRegion;
            const { a, b, c, d, e, f } = matrix;
            return {
                ...getCaption(map, deepest, room),
                matrix: { a, b, c, d, e, f },
                regions: listAncestorRegions(findInnermostRerollable(map, deepest), root, room),
                entry: room && { level: index + 1, number: room.number },
                target,
                ...inspectBuilding(map, hitRegion, project),
            };
        }
    }
    return null;
}

/** Returns the room at a point, in cells, of the world's level `at`, or null if there is none. */
export function inspectWorldPoint(
    warren: Warren,
    project: ProjectRevision,
    at: Place,
    [x, y]: Point,
): Omit<Inspection, "matrix"> | null {
    const [level] = project.view === "gm" ? openWorld(warren, project).level(at).levels : [];
    const room = level?.roomAt(Math.floor(x), Math.floor(y));
    const regions = room && [{ selector: "", line: 0, outline: boxToSvgPath(room.bounds) }];
    return room && regions
        ? { ...getRoomCaption(room), regions, entry: { level: 1, number: room.number, at } }
        : null;
}

/** Returns the centre of a cell near the middle of the room `number` of `level`, if there is one. */
function locateRoom(level: Level | undefined, number: number): Point | null {
    const room = level?.rooms.find((candidate) => candidate.number === number);
    if (!level || !room) {
        return null;
    }
    const { left, top, right, bottom } = room.bounds;
    const y = Math.floor((top + bottom) / 2);
    const columns = Array.from({ length: right - left }, (_, i) => left + i).filter(
        (x) => level.roomAt(x, y) === room,
    );
    return [(columns[columns.length >> 1] ?? left) + 0.5, y + 0.5];
}

/**
 * Returns a point of `entry` in drawing units, or for a world in the cells of its level. Returns
 * null if the map has no such entry.
 */
export function locateEntry(
    warren: Warren,
    project: ProjectRevision,
    entry: KeyEntry,
): Point | null {
    if (entry.at) {
        return locateRoom(openWorld(warren, project).level(entry.at).levels[0], entry.number);
    }
    const build = buildProject(warren, project);
    const matrix = getProjections(build)[entry.level - 1]?.matrix;
    const poi = build.map.town?.pois.find(({ number }) => number === entry.number);
    const point = poi
        ? [poi.x, poi.y]
        : locateRoom(build.map.levels[entry.level - 1], entry.number);
    if (!point || !matrix) {
        return null;
    }
    const { x, y } = matrix.transformPoint({ x: point[0], y: point[1] });
    return [x, y];
}

/** Throws the library's error if `edit` cannot be applied to the project's map. */
export function validateEdit(warren: Warren, project: ProjectRevision, edit: Edit): true {
    buildProject(warren, project).map.edit([edit]);
    return true;
}

/**
 * Returns `deepest` or the nearest ancestor that a reroll can change. Rerolling an undivided piece,
 * or a part of a building such as its chimney, has no effect.
 */
function findInnermostRerollable(map: WarrenMap, deepest: Region): Region {
    if (map.kind === "regions" && deepest.isPiece) {
        return deepest.parent ?? deepest;
    }
    let region: Region | undefined = deepest;
    while (map.kind === "scene" && region && !region.isPiece && !region.parent?.isPiece) {
        region = region.parent;
    }
    return region ?? deepest;
}

function boxToSvgPath({ left, top, right, bottom }: Box): string {
    return `M${left},${top}H${right}V${bottom}H${left}Z`;
}

/**
 * Lists the regions from `deepest` up to `root`. Nested regions with the same outline are merged
 * into one entry with the outermost path. If that region is a piece, the entry keeps the selector
 * and line of its body.
 */
function listAncestorRegions(deepest: Region, root: Region, room?: Room): InspectedRegion[] {
    const regions: InspectedRegion[] = [];
    for (
        let region: Region | undefined = deepest;
        region && region !== root.parent;
        region = region.parent
    ) {
        // A room's bounds may differ from its region's by one cell, to leave space for its wall.
        const isRoom = region.number === room?.region && region !== root;
        const outline = isRoom ? boxToSvgPath(room.bounds) : regionToSvgPath(region);
        const inner = regions.at(-1)?.outline === outline ? regions.pop() : undefined;
        const selector = [region.name, ...region.classes.split(" ").filter(Boolean)].join(".");
        const rule = inner && region.isPiece ? inner : { selector, line: region.line };
        regions.push({ ...rule, path: region.path, outline });
    }
    return regions;
}
