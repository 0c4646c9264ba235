// GLB output, checked by the Khronos glTF validator.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { decode } from "fast-png";
import validator from "gltf-validator";

import { createTempDirectory, runNative } from "./support/native.mjs";

const writeRecipeFile = (t, text) =>
    join(createTempDirectory(t, { "recipe.css": text }), "recipe.css");

/**
 * Runs the command with `args` and asserts that its GLB has no errors or warnings. Returns the JSON
 * chunk, and accessors for a buffer view's bytes and a mesh's POSITION attribute.
 */
async function generateValidModel(...args) {
    const bytes = runNative([...args, "--seed", "1", "--format", "glb"]);
    const { issues } = await validator.validateBytes(new Uint8Array(bytes));
    assert.deepEqual(
        issues.messages.filter((message) => message.severity < 2),
        [],
    );
    const length = bytes.readUInt32LE(12);
    const json = JSON.parse(bytes.toString("utf8", 20, 20 + length));
    const getBufferView = (index) => {
        const { byteOffset, byteLength } = json.bufferViews[index];
        return bytes.subarray(28 + length + byteOffset, 28 + length + byteOffset + byteLength);
    };
    const getPositions = (name) => {
        const mesh = json.meshes.find((candidate) => candidate.name === name);
        return json.accessors[mesh.primitives[0].attributes.POSITION];
    };
    return { json, getBufferView, getPositions };
}

test("a cube uses glTF axes and a linear base colour", async (t) => {
    const { json, getPositions } = await generateValidModel(
        writeRecipeFile(t, "cube { size: 30x20; height: 10; color: #ff8000; }"),
    );
    assert.deepEqual(getPositions("surface 1").max, [30, 10, 20]);
    assert.deepEqual(json.materials[0].pbrMetallicRoughness.baseColorFactor, [1, 0.21586, 0, 1]);
});

test("a pixel pattern is embedded top row first, with transparency", async (t) => {
    const { json, getBufferView } = await generateValidModel(
        writeRecipeFile(t, 'cube { size: 9x9; pixels: "1.", "22"; palette: #f00, #00f; }'),
    );
    assert.equal(json.materials[0].alphaMode, "MASK");
    assert.deepEqual(
        [...decode(getBufferView(json.images[0].bufferView), { checkCrc: true }).data],
        [255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 255, 255],
    );
});

test("an empty scene is a valid model without meshes", async (t) => {
    const { json } = await generateValidModel(
        writeRecipeFile(t, "cube { size: 9x9; wall: null; }"),
    );
    assert.equal(json.meshes, undefined);
});

test("a village is textured", async () => {
    const { json } = await generateValidModel("village", "--size", "300x300", "--split", "bent");
    assert.ok(json.images.length > 10);
});

test("a town has roofs above its walls", async () => {
    const { json, getBufferView, getPositions } = await generateValidModel(
        "town",
        "--size",
        "300x300",
    );
    for (const name of ["land", "roofs"]) {
        const vertices = getBufferView(getPositions(name).bufferView);
        const { byteStride } = json.bufferViews[getPositions(name).bufferView];
        for (let offset = 0; offset < vertices.length; offset += byteStride) {
            assert.ok(vertices.readFloatLE(offset + 16) > -0.01, `the normals of ${name} point up`);
        }
    }
    assert.ok(getPositions("roofs").min[1] > 2);
    assert.equal(getPositions("walls").min[1], 0);
});

test("a maze has floors and walls over all its cells", async () => {
    const { getPositions } = await generateValidModel("maze", "--size", "7x5");
    assert.deepEqual(getPositions("floors").max, [7, 0, 5]);
    assert.equal(getPositions("walls").max[1], 1.5);
});

test("a polar maze has a floor that faces up, and walls around it", async () => {
    const { json, getBufferView, getPositions } = await generateValidModel(
        ...["maze", "--lattice", "polar", "--size", "8x8"],
    );
    const { bufferView, max } = getPositions("floors");
    const vertices = getBufferView(bufferView);
    const { byteStride } = json.bufferViews[bufferView];
    for (let offset = 0; offset < vertices.length; offset += byteStride) {
        assert.equal(vertices.readFloatLE(offset + 16), 1);
    }
    assert.ok(max[0] > 9.9 && getPositions("walls").max[0] > max[0]);
});

test("dungeon levels are stacked downwards, and the player view omits secret doors", async () => {
    const args = ["dungeon", "--levels", "2", "--secret-doors", "50%"];
    const { json, getPositions } = await generateValidModel(...args);
    assert.ok(getPositions("walls 2").max[1] < getPositions("floors 1").min[1]);
    assert.match(JSON.stringify(json), /secret doors/);
    const player = await generateValidModel(...args, "--view", "player");
    assert.doesNotMatch(JSON.stringify(player.json), /secret/);
});
