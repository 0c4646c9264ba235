#!/usr/bin/env node
// Stocks the rooms of a saved map from its room graph, and prints the result as Markdown.
//
//     warren dungeon -o map.json && node examples/stock.mjs map.json
import { readFileSync } from "node:fs";

const monsters = ["giant rats", "goblins", "skeletons", "ghouls", "ogres", "wraiths"];
const treasures = ["loose copper", "a purse of silver", "a chest of gold", "a jewelled relic"];

/** Returns the item at the fraction `danger`, from 0 to 1, of the way through `list`. */
const pickByDanger = (list, danger) =>
    list[Math.min(Math.floor(danger * list.length), list.length - 1)];

/** Returns what `room` contains, based on its classes, its exits and `danger`. */
function describeContents(room, level, danger) {
    const doors = room.exits.map((exit) => level.doors[exit.door]?.kind);
    if (room.distance === 0 || room.classes.includes("forum")) {
        return "safe ground";
    }
    if (room.classes.includes("vault") || doors.every((kind) => kind === "secret")) {
        return `${pickByDanger(treasures, danger + 0.25)}, under a trap`;
    }
    if (room.choke) {
        return `${Math.ceil(room.area / 12)} ${pickByDanger(monsters, danger)} bar the only way on`;
    }
    return room.exits.length === 1 ? pickByDanger(treasures, danger) : "empty";
}

if (process.argv.length !== 3) {
    console.error("usage: stock.mjs MAP.json");
    process.exit(2);
}
const { levels = [] } = JSON.parse(readFileSync(process.argv[2], "utf8"));
for (const [depth, level] of levels.entries()) {
    const maxDistance = level.rooms.reduce(
        (maximum, room) => Math.max(maximum, room.distance ?? 0),
        1,
    );
    console.log(`# Level ${depth + 1}\n`);
    for (const room of level.rooms) {
        const danger = (depth + (room.distance ?? 0) / maxDistance) / levels.length;
        console.log(
            `${room.number}. ${room.name ?? "Room"}: ${describeContents(room, level, danger)}`,
        );
    }
    console.log();
}
