// The game queries and the Tiled options in the package's API.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { decode } from "fast-png";
import { load, Tile } from "warren-maps";

import { createTempDirectory, runNative } from "./support/native.mjs";

const warren = await load();
const map = warren.generate("undercity", { seed: 5, size: [40, 30], locks: 2 });
const [level] = map.levels;

test("a room has its cells, a center and its exits", () => {
    for (const room of level.rooms) {
        const cells = level.listRoomCells(room);
        assert.ok(cells.length > 0 && cells.every(({ x, y }) => level.roomAt(x, y) === room));
        const center = level.findRoomCenter(room.index);
        assert.equal(level.roomAt(center.x, center.y), room);
        assert.deepEqual(room.exits, level.spaces[room.index].exits);
    }
    assert.throws(() => level.listRoomCells(level.rooms.length), { code: "usage" });
});

test("a free cell depends on its seed, also after the map is evicted", () => {
    const cell = level.pickFreeCell("a");
    const tile = level.cellToTile(cell);
    assert.ok(level.isFree(cell.x, cell.y) && level.isWalkable(cell.x, cell.y));
    assert.equal(level.getTile(tile.x, tile.y), Tile.Floor);
    assert.deepEqual([level.tileToCell(tile), level.tileToCell({ x: 0, y: 0 })], [cell, null]);
    for (let seed = 0; seed < 40; seed++) {
        warren.generate("maze", { seed, size: 3 });
    }
    assert.deepEqual(level.pickFreeCell("a"), cell);
    assert.notDeepEqual(level.pickFreeCell("b"), cell);
});

test("a path descends its distance map, and keys open doors", () => {
    const walk = level.findCriticalPath();
    const distances = level.computeDistances([walk[0]]);
    const path = level.findPath(walk[0], walk.at(-1));
    assert.ok(path.length > 1 && path.every(({ x, y }, i) => distances[y * level.width + x] === i));
    assert.deepEqual(level.computeDistances([walk[0]], { keys: new Set([1, 2]) }), distances);
    const door = level.doors.find(({ kind }) => kind === "locked");
    const otherSide = { x: door.x - (door.side === "west"), y: door.y - (door.side === "north") };
    assert.deepEqual(level.findPath(door, otherSide, { keys: [] }), []);
    assert.throws(() => level.findPath(door, { x: 40, y: 0 }), /got 40,0/);
    assert.throws(() => level.computeDistances([door], { key: [] }), /unknown option 'key'/);
});

test("autotile masks have a bit for each solid side", () => {
    const isSolid = (x, y) => [Tile.Wall, Tile.SecretDoor].includes(level.getTile(x, y));
    const expected = level.tiles.map((_, i) => {
        const [x, y] = [i % level.columns, Math.floor(i / level.columns)];
        return (
            isSolid(x, y - 1) +
            2 * isSolid(x + 1, y) +
            4 * isSolid(x, y + 1) +
            8 * isSolid(x - 1, y)
        );
    });
    assert.deepEqual(level.computeAutotileMasks("sides"), expected);
});

test("statistics equal the stats format", () => {
    assert.deepEqual({ seed: "5", ...map.stats }, JSON.parse(map.write("stats")));
});

test("a setting may be in camel case, unless a variable has that name", () => {
    const writeDungeon = (options) =>
        warren.generate("dungeon", { seed: 1, ...options }).write("json");
    assert.equal(writeDungeon({ secretDoors: 0.5 }), writeDungeon({ "secret-doors": 0.5 }));
    const recipe = `:root { --mySize: 3; --my-loops: 0; }
        a { display: maze; size: var(--mySize); loops: var(--my-loops); }`;
    const { stats } = warren.generate(recipe, { mySize: 7, myLoops: 2 });
    assert.deepEqual([stats.width, stats.loops], [7, 2]);
});

test("a tileset and a tile size give the command's bytes", (t) => {
    const types = [
        "wall",
        "floor",
        "door",
        "locked-door",
        "secret-door",
        "stairs-up",
        "stairs-down",
        "key",
        "pillar",
    ];
    const tileset = { tilewidth: 8, tileheight: 6, tiles: types.map((type, id) => ({ id, type })) };
    const directory = createTempDirectory(t, { "art.tsj": JSON.stringify(tileset) });
    const runDungeon = (flag) =>
        String(runNative(["dungeon", "--seed=1", "--theme=none", "--format=tmx", flag], directory));
    const dungeon = warren.generate("dungeon", { seed: 1, theme: "none" });
    assert.equal(
        dungeon.write("tmx", { tileset, pictureName: "art.tsj" }),
        runDungeon("--tileset=art.tsj"),
    );
    assert.equal(dungeon.write("tmx", { tileSize: 24 }), runDungeon("--tile-size=24"));
    assert.equal(decode(warren.tileset(24)).width, 240);
    assert.throws(() => dungeon.write("tmx", { tileset: { ...tileset, tiles: [] } }), /'wall'/);
});

test("the guide for game developers runs", async () => {
    const guide = readFileSync(new URL("../../docs/game-developers.md", import.meta.url), "utf8");
    const [, code] = guide.match(/^```js\n(.*?)^```/ms);
    const source = `export const lines = []; const console = { log: (...line) => lines.push(line) };
        ${code.replace('"warren-maps"', `"${import.meta.resolve("warren-maps")}"`)}`;
    const { lines } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    assert.ok(lines.length > 3 && lines.every(([, , distance]) => distance > 0));
});
