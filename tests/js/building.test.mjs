// Buildings, and the interiors of a town, in the package's API.
import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "warren-maps";

const warren = await load();

test("a building has storeys, windows and a front door", () => {
    const map = warren.generate("building", { seed: 1, type: "inn" });
    const [ground] = map.levels;
    const saved = JSON.parse(map.write("json"));
    assert.deepEqual(map.building, saved.building);
    assert.deepEqual(ground.windows, saved.levels[0].windows);
    assert.deepEqual(
        ground.doors.map((door) => door.isExterior),
        saved.levels[0].doors.map((door) => door.exterior),
    );
    const { x, y } = ground.storey.entrance;
    assert.equal(ground.roomAt(x, y).name, "Common room");
    assert.equal(map.levels.at(-1).storey.elevation, -1);
});

test("a generated and a saved town have the same interiors", () => {
    const map = warren.generate("town", { seed: 5, population: 900 });
    const [{ number, region, type, name, owner }] = map.town.pois;
    const interior = map.enter(number);
    assert.deepEqual(interior.building, { type, name, owner });
    const reopened = warren.open(map.write("json")).enter(map.regions.get(region).path);
    assert.equal(reopened.write("json"), interior.write("json"));
    assert.throws(() => map.enter(999), { code: "usage", message: /this town has 1 to/ });
    assert.equal(map.building, null);
});
