/** Maps regions to their positions in a drawing. */
import type { Point, Region } from "warren-maps";

import { getHeight, getWidth } from "../geometry.js";
import type { Build } from "./build.js";

/** A subtree of the region tree, and its position in the drawing. */
export interface Projection {
    readonly root: Region;
    /** Transforms map units to drawing units. */
    readonly matrix: DOMMatrixReadOnly;
}

/** Returns one projection per level. Other maps have one, which for a scene is its ground plane. */
export function getProjections({ map, drawing }: Build): Projection[] {
    const { bounds } = map;
    const root = map.regions.get(0);
    if (root && map.kind === "scene") {
        const [[x, y], east, south] = [map.project(0, 0), map.project(1, 0), map.project(0, 1)];
        const ground = new DOMMatrix([east[0] - x, east[1] - y, south[0] - x, south[1] - y, x, y]);
        return [{ root, matrix: new DOMMatrix().scale(drawing.scale).multiply(ground) }];
    }
    const roots = drawing.places.length > 1 ? root?.children : root && [root];
    return drawing.places.flatMap((levelBox, i) => {
        const matrix = new DOMMatrix()
            .translate(levelBox.left, levelBox.top)
            .scale(getWidth(levelBox) / getWidth(bounds), getHeight(levelBox) / getHeight(bounds))
            .translate(-bounds.left, -bounds.top);
        return roots?.[i] ? [{ root: roots[i], matrix }] : [];
    });
}

/** Returns the outline of `region` as SVG path data, in map units. */
export function regionToSvgPath(region: Region): string {
    const formatRing = (points: readonly Point[]): string => `M${points.join(" ")}Z`;
    return region
        .outline()
        .map(({ points }) => formatRing(points))
        .join("");
}
