// Props, terrain and the orientation of stamps in the package's API.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import validator from "gltf-validator";
import { load } from "warren-maps";

const warren = await load();
const map = warren.open(readFileSync("tests/export/furnished-level.json", "utf8"));
const [level] = map.levels;

test("a level lists its props", () => {
    assert.deepEqual(level.props[1], {
        kind: "hearth",
        x: 7,
        y: 1,
        width: 2,
        height: 1,
        rotation: 0,
        room: 1,
        blocks: true,
        blocksSight: true,
        isHidden: false,
        light: { radius: 4, color: "#ffa020ff" },
        color: "#804020ff",
        data: { fuel: 3 },
    });
    assert.deepEqual([level.props[0].light, level.props[0].color], [null, null]);
    assert.deepEqual(
        level.props.map(({ isHidden }) => isHidden),
        [false, false, false, false, true],
    );
});

test("a level lists its terrain", () => {
    assert.equal(level.terrain.length, 2);
    assert.deepEqual(level.terrain[0], {
        kind: "acid",
        material: "water",
        blocks: true,
        color: "#7fb2c9ff",
        cells: [1, 2, 4, 5].map((y) => ({ x: 4, y })),
        bridges: [{ x: 4, y: 3, width: 1, height: 1, axis: "x" }],
    });
});

test("a room reports the orientation of its stamp", () => {
    assert.deepEqual(
        level.rooms.map(({ stamp }) => stamp),
        [null, { rotation: 270, isMirrored: true }, null],
    );
});

test("a model with props and terrain is valid glTF", async () => {
    const { issues } = await validator.validateBytes(map.write("glb"));
    assert.equal(issues.numErrors + issues.numWarnings, 0);
});
