// The premise, the wandering table and the streets in the package's API.
import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "warren-maps";

const warren = await load();

test("an undercity's text agrees with its saved map, also after it is opened", () => {
    const map = warren.generate("undercity", { seed: 3 });
    const saved = JSON.parse(map.write("json"));
    for (const copy of [map, warren.open(map.write("json"))]) {
        assert.equal(copy.hook, saved.hook);
        assert.ok(copy.hook.startsWith(`${copy.playerHook} `));
        assert.equal(copy.levels[0].wandering.length, 6);
        assert.deepEqual(copy.levels[0].wandering, saved.levels[0].wandering);
        assert.deepEqual(
            copy.levels[0].streets.map(({ name, bounds }) => [name, bounds.left, bounds.top]),
            saved.levels[0].streets.map(({ name, x, y }) => [name, x, y]),
        );
    }
});

test("a map without text has none", () => {
    const map = warren.generate("maze", { seed: 3 });
    assert.deepEqual([map.hook, map.playerHook, map.levels[0].wandering], [null, null, []]);
});
