/**
 * Serializes a project as a URL fragment, which browsers never send to the server:
 *
 *     #recipe=dungeon&seed=42&--size=80x50&reroll=0.1&edits=...&text=...&file:sketch.txt=...
 *
 * The edits, the text of an edited recipe and the contents of small files are deflated and
 * base64url-encoded. A larger file is only named, with its size, as `omitted:table.csv=90000`.
 */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

import type { Catalog } from "./catalog.js";
import { createRandomSeed, type Project, type ProjectEdit, toFileStem } from "./project.js";

/** Larger files are omitted from links, because chat programs truncate long URLs. */
const MAX_FILE_BYTES = 64 * 1024;
const MAX_FILE_COUNT = 64;
/** The core's limit on the size of a recipe. */
const MAX_RECIPE_BYTES = 4 * 1024 * 1024;

const DAMAGED_LINK_MESSAGE = "This link is damaged; it may have been cut short.";

/** Deflates `bytes` and encodes the result as base64url. */
function encodeBytes(bytes: Uint8Array): string {
    return deflateSync(bytes).toBase64({ alphabet: "base64url", omitPadding: true });
}

/** Inverse of `encodeBytes`. Throws if `encoded` is corrupt or inflates to more than `maxBytes`. */
function decodeBytes(encoded: string, maxBytes: number): Uint8Array<ArrayBuffer> {
    let bytes;
    try {
        const deflated = Uint8Array.fromBase64(encoded, { alphabet: "base64url" });
        bytes = inflateSync(deflated, { out: new Uint8Array(maxBytes + 1) });
    } catch (cause) {
        throw new Error(DAMAGED_LINK_MESSAGE, { cause });
    }
    if (bytes.length > maxBytes) {
        throw new Error(`This link contains a file larger than ${maxBytes / 1024} KB.`);
    }
    return bytes.slice();
}

/** Returns the names of the files that exceed the size or count limit of a link. */
export function getOmittedFileNames(project: Project): string[] {
    return Object.entries(project.files)
        .filter(([, bytes], i) => bytes.length > MAX_FILE_BYTES || i >= MAX_FILE_COUNT)
        .map(([name]) => name);
}

/** Returns the fragment for `project`, with its "#". Recipe text found in `catalog` is omitted. */
export function encodeFragment(project: Project, catalog: Catalog): string {
    const fields = new URLSearchParams({ recipe: project.name, seed: project.seed });
    for (const [name, value] of Object.entries(project.settings)) {
        fields.set(`--${name}`, value);
    }
    if (project.style) {
        fields.set("style", project.style);
    }
    if (project.view !== "gm") {
        fields.set("view", project.view);
    }
    for (const path of project.rerolls) {
        fields.append("reroll", path);
    }
    if (project.building) {
        fields.set("enter", project.building);
    }
    if (project.edits.length > 0) {
        fields.set("edits", encodeBytes(strToU8(JSON.stringify(project.edits))));
    }
    if (project.savedMap) {
        fields.set("map", project.savedMap);
    } else if (project.text !== catalog.get(project.name)?.text) {
        fields.set("text", encodeBytes(strToU8(project.text)));
    }
    const omittedFiles = getOmittedFileNames(project);
    for (const [name, bytes] of Object.entries(project.files)) {
        if (omittedFiles.includes(name)) {
            fields.set(`omitted:${name}`, String(bytes.length));
        } else {
            fields.set(`file:${name}`, encodeBytes(bytes));
        }
    }
    return `#${fields.toString()}`;
}

/** Returns the [key, value] pairs whose key starts with `prefix`, with the prefix removed. */
function getPrefixedFields(fields: URLSearchParams, prefix: string): [string, string][] {
    return [...fields]
        .filter(([key]) => key.startsWith(prefix))
        .map(([key, value]) => [key.slice(prefix.length), value]);
}

/** Parses the field "edits". The library validates each edit. Throws if the list is corrupt. */
function decodeEdits(encoded: string | null): ProjectEdit[] {
    const bytes = encoded === null ? strToU8("[]") : decodeBytes(encoded, MAX_RECIPE_BYTES);
    try {
        const edits = JSON.parse(strFromU8(bytes)) as ProjectEdit[];
        return edits.map(({ edit, cell: [x, y], roomKey, building }) => ({
            edit: { ...edit },
            cell: [x | 0, y | 0],
            roomKey,
            building,
        }));
    } catch (cause) {
        throw new Error(DAMAGED_LINK_MESSAGE, { cause });
    }
}

/**
 * Parses a fragment into a project. Missing fields default to a dungeon with a random seed. Files
 * that the link omits are taken from `localProjects`, if one has a file of that name and size.
 * Throws if the data is corrupt or the recipe is not in `catalog`.
 */
export function decodeFragment(
    fragment: string,
    catalog: Catalog,
    localProjects: readonly Project[],
): Project {
    const fields = new URLSearchParams(fragment.slice(1));
    const name = toFileStem(fields.get("recipe") ?? "dungeon");
    const savedMap = fields.get("map") ?? "";
    const encoded = fields.get("text");
    const catalogText = savedMap ? "" : catalog.get(name)?.text;
    const text = encoded === null ? catalogText : strFromU8(decodeBytes(encoded, MAX_RECIPE_BYTES));
    if (text === undefined) {
        throw new Error(`This link asks for the recipe "${name}", which is not in the gallery.`);
    }
    const files = getPrefixedFields(fields, "file:")
        .slice(0, MAX_FILE_COUNT)
        .map(([file, data]) => [file, decodeBytes(data, MAX_FILE_BYTES)] as const);
    const localFiles = getPrefixedFields(fields, "omitted:").flatMap(([file, size]) =>
        localProjects
            .flatMap((project) => Object.entries(project.files))
            .filter(([localFile, bytes]) => localFile === file && bytes.length === Number(size))
            .slice(0, 1),
    );
    return {
        name,
        text,
        settings: Object.fromEntries(getPrefixedFields(fields, "--")),
        files: Object.fromEntries([...files, ...localFiles]),
        savedMap,
        seed: fields.get("seed") ?? createRandomSeed(),
        rerolls: fields.getAll("reroll"),
        building: fields.get("enter") ?? "",
        edits: decodeEdits(fields.get("edits")),
        style: fields.get("style") ?? "",
        view: fields.get("view") === "player" ? "player" : "gm",
    };
}
