// The sky and the tiles. A tile is drawn with its top left corner at the origin. Time is in ticks.

import { TILE } from "./engine.js";
import { at, box, noise, oval, polygon } from "./paint.js";

/** @typedef {import("./paint.js").Pen} Pen */

/** @param {Pen} pen @param {string} colour @param {number} shift @param {number} base @param {number} swell */
function hills(pen, colour, shift, base, swell) {
    const { width, height } = SCREEN;
    const points = [0, height];
    for (let x = 0; x <= width; x += 4)
        points.push(x, base - swell * (Math.sin((x + shift) / 47) + 0.6 * Math.sin((x + shift) / 29 + base)));
    polygon(pen, colour, [...points, width, height]);
}

export const SCREEN = { width: 22 * TILE, height: 15 * TILE };

/** @param {Pen} pen @param {number} camera */
export function drawSky(pen, camera) {
    const sky = pen.createLinearGradient(0, 0, 0, SCREEN.height * 0.75);
    sky.addColorStop(0, "#6dbcec");
    sky.addColorStop(1, "#e6f5f2");
    pen.fillStyle = sky;
    pen.fillRect(0, 0, SCREEN.width, SCREEN.height);
    const drift = camera / 8, spacing = 130;
    for (let n = Math.floor(drift / spacing) - 1; n * spacing < drift + SCREEN.width + 30; n++) {
        at(pen, (n + 0.6 * noise(n)) * spacing - drift, 40 + 55 * noise(n, 1), () => {
            box(pen, "#f7fcff", -24, 0, 50, 10, 5);
            oval(pen, "#f7fcff", -7, 0, 10);
            oval(pen, "#f7fcff", 9, 2, 8);
        });
    }
    hills(pen, "#b5dcdc", camera / 5, 150, 16);
    hills(pen, "#98cdbd", camera / 2.5, 182, 10);
    const depths = pen.createLinearGradient(0, SCREEN.height - 44, 0, SCREEN.height);
    depths.addColorStop(0, "#27455500");
    depths.addColorStop(1, "#274555d0");
    pen.fillStyle = depths;
    pen.fillRect(0, SCREEN.height - 44, SCREEN.width, 44);
}

/** @param {Pen} pen @param {number} luck @param {boolean} bare whether the top is open to the sky */
function ground(pen, luck, bare) {
    box(pen, "#96623f", 0, 0, TILE, TILE);
    oval(pen, "#a9754d", 3 + 10 * luck, 9 + 5 * ((luck * 7) % 1), 2, 1.2);
    oval(pen, "#835335", 2 + 12 * ((luck * 13) % 1), 3 + 10 * ((luck * 29) % 1), 1.2, 0.9);
    if (!bare) return;
    for (let x = 2; x < TILE; x += 4) oval(pen, "#3f9a4e", x, 4, 2, 2.4);
    box(pen, "#3f9a4e", 0, 0, TILE, 4);
    box(pen, "#6cc659", 0, 0, TILE, 2.5);
    if (luck < 0.2) polygon(pen, "#5ab552", [4, 0, 4, -3, 6, -1, 7, -4.5, 8, -1, 10, -3, 10, 0]);
    if (luck > 0.92) {
        box(pen, "#3f9a4e", 7.6, -4, 0.8, 4);
        oval(pen, "#ffffff", 8, -4.5, 1.8);
        oval(pen, "#f08fa8", 8, -4.5, 0.8);
    }
}

/** @param {Pen} pen @param {string} edge @param {string} face */
function slab(pen, edge, face) {
    box(pen, edge, 0, 0, TILE, TILE, 2);
    box(pen, face, 1, 1, TILE - 2, TILE - 3, 1.5);
}

/** @param {Pen} pen */
function brick(pen) {
    box(pen, "#7f4636", 0, 0, TILE, TILE);
    for (const [x, y, width] of [[0.5, 0.5, 9], [10.5, 0.5, 5], [0.5, 8.5, 5], [6.5, 8.5, 9]])
        box(pen, "#c9785a", x, y, width, 7, 1);
}

/**
 * A tree stump.
 * @param {Pen} pen
 * @param {boolean} top
 */
function stump(pen, top) {
    box(pen, "#77513a", 0, 0, TILE, TILE);
    box(pen, "#5f3f2d", 3, 0, 1.2, TILE);
    box(pen, "#8b6146", 9, 0, 2, TILE);
    if (top) box(pen, "#e0b884", 0, 0, TILE, 3);
}

/**
 * Centred on the origin.
 * @param {Pen} pen
 * @param {number} turn
 */
export function drawCoin(pen, turn) {
    const across = 0.35 + 0.65 * Math.abs(Math.cos(turn));
    oval(pen, "#c9860f", 0, 0, 5 * across, 5.5);
    oval(pen, "#ffd23f", 0, 0, 4 * across, 4.5);
    oval(pen, "#fff3b0", -across, -1, 1.2 * across, 2);
}

/**
 * @param {Pen} pen
 * @param {(column: number, row: number) => string} cell
 * @param {number} column
 * @param {number} row
 * @param {number} time
 */
export function drawTile(pen, cell, column, row, time) {
    const kind = cell(column, row), above = cell(column, row - 1);
    switch (kind) {
    case "X":
        return ground(pen, noise(column, row), !"X#BT".includes(above));
    case "#":
        return slab(pen, "#66738a", "#a5b1c4");
    case "B":
        return brick(pen);
    case "T":
        return stump(pen, above !== "T");
    case "?":
        slab(pen, "#b4700e", "#f7b731");
        return polygon(pen, "#fff8dc", [8, 2.5, 9.5, 6, 13, 7.5, 9.5, 9, 8, 12.5, 6.5, 9, 3, 7.5, 6.5, 6]);
    case "U":
        return slab(pen, "#7d6650", "#ab9377");
    case "%":
        box(pen, "#7b5234", 0, 0, TILE, 5);
        return box(pen, "#dba867", 0.4, 0, TILE - 0.8, 3.5, 1);
    case "|":
        return box(pen, "#7b523440", 6, above === "%" ? -11 : 0, 4, above === "%" ? TILE + 11 : TILE);
    case "o":
        return at(pen, 8, 8, () => drawCoin(pen, time / 7 + column / 2));
    }
}

/**
 * With its foot at the origin.
 * @param {Pen} pen
 * @param {number} time
 */
export function drawFlag(pen, time) {
    const wave = 1.5 * Math.sin(time / 4);
    polygon(pen, "#e8494f", [1, -70, 13, -67 + wave, 25, -62 - wave, 13, -57 + wave, 1, -54]);
    box(pen, "#46536b", -1, -72, 2, 72);
    oval(pen, "#ffd23f", 0, -73, 2.5);
    box(pen, "#46536b", -4, -3, 8, 3, 1);
}
