// One game on a canvas: it runs the engine in time with the display, and draws between the ticks.

import { drawEnemy, drawRunner } from "./creatures.js";
import { EVENT, KIND, STATUS, TICKS_PER_SECOND, TILE } from "./engine.js";
import { at, box, oval, polygon } from "./paint.js";
import { SCREEN, drawCoin, drawFlag, drawSky, drawTile } from "./scenery.js";

/**
 * @typedef {import("./engine.js").Engine} Engine
 * @typedef {import("./engine.js").View} View
 * @typedef {{x: number, y: number, born: number, colour: string}} Burst
 */

const LEAD = 12 * TILE; // how far ahead of the runner the picture reaches
const BURST_TICKS = 9;
const ENDING_TICKS = 24; // the picture goes on this long after the play ends
const LONGEST_FRAME = 0.25; // seconds; after a longer stall the game resumes where it was

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** @template {{x: number, y: number}} T @param {T | undefined} from @param {T} to @param {number} share @returns {T} */
function between(from, to, share) {
    return from ? { ...to, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share } : to;
}

export class Screen {
    canvas = document.createElement("canvas");
    /** Ticks shown so far, with the fraction of the next. */
    time = 0;
    running = false;
    /**
     * Called after each frame, with the seconds that it covered.
     * @type {(seconds: number) => void}
     */
    onframe = () => {};

    #pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
    #engine;
    #step;
    #before;
    #frame = 0;
    #struck = -1; // when an enemy got the runner, in this life
    /** @type {Burst[]} */
    #bursts = [];
    /** @type {Set<number>} */
    #guards = new Set();
    #resizing = new ResizeObserver(() => this.draw());

    /** @param {Engine} engine @param {() => void} step moves the engine on by a tick */
    constructor(engine, step) {
        this.#engine = engine;
        this.#step = step;
        this.view = this.#before = engine.view();
        this.#resizing.observe(this.canvas);
    }

    get ended() {
        return this.view.status !== STATUS.playing && this.time >= this.view.tick + ENDING_TICKS;
    }

    start() {
        if (this.running) return;
        this.running = true;
        let last = performance.now();
        /** @param {number} now */
        const frame = (now) => {
            const seconds = clamp((now - last) / 1000, 0, LONGEST_FRAME);
            last = now;
            this.#advance(this.time + seconds * TICKS_PER_SECOND);
            this.draw();
            if (this.ended) this.running = false;
            else this.#frame = requestAnimationFrame(frame);
            this.onframe(seconds);
        };
        this.#frame = requestAnimationFrame(frame);
    }

    stop() {
        this.running = false;
        cancelAnimationFrame(this.#frame);
    }

    close() {
        this.stop();
        this.#resizing.disconnect();
    }

    /**
     * For a replay.
     * @param {number} time in ticks
     */
    seek(time) {
        this.#engine.restart();
        this.view = this.#before = this.#engine.view();
        this.#bursts = [];
        this.#struck = -1;
        this.#advance(time);
        this.draw();
    }

    /** @param {number} time */
    #advance(time) {
        while (this.view.status === STATUS.playing && this.view.tick < time) {
            this.#before = this.view;
            this.#step();
            this.view = this.#engine.view();
            this.#react();
        }
        this.time = time;
    }

    #react() {
        const { events, runner, tick, enemies } = this.view;
        if (events & EVENT.restart) {
            this.#before = this.view;
            this.#struck = -1;
        }
        if (events & EVENT.enemyDeath) this.#struck = tick;
        for (const enemy of enemies) if (enemy.kind === KIND.guard) this.#guards.add(enemy.id);
        this.#bursts = this.#bursts.filter((burst) => tick - burst.born < BURST_TICKS);
        /** @param {{x: number, y: number}} place @param {number} lift @param {string} colour */
        const burst = ({ x, y }, lift, colour) => this.#bursts.push({ x, y: y - lift, born: tick - 1, colour });
        if (events & EVENT.coin) burst(runner, events & EVENT.box ? 38 : 8, "#ffd23f");
        if (events & (EVENT.stomp | EVENT.kick)) burst(runner, 0, "#ffffff");
        if (events & EVENT.shellKill)
            for (const enemy of this.#before.enemies)
                if (!enemies.some((other) => other.id === enemy.id)) burst(enemy, 6, "#b09bee");
    }

    /** A whole number of the canvas's pixels to a tile leaves no seams. Returns the scale. */
    #fit() {
        const wanted = (this.canvas.clientWidth * devicePixelRatio) / SCREEN.width;
        const scale = clamp(Math.ceil(wanted * TILE), TILE, 4 * TILE) / TILE;
        if (this.canvas.width !== SCREEN.width * scale) {
            this.canvas.width = SCREEN.width * scale;
            this.canvas.height = SCREEN.height * scale;
        }
        return scale;
    }

    draw() {
        const pen = this.#pen, view = this.view, scale = this.#fit();
        const share = clamp(this.time - view.tick + 1, 0, 1);
        const runner = between(this.#before.runner, view.runner, share);
        /** @param {number} length */
        const snap = (length) => Math.round(length * scale) / scale;
        const floor = view.rows * TILE - SCREEN.height;
        const left = snap(clamp(runner.x + LEAD - SCREEN.width, 0, (view.columns + 2) * TILE - SCREEN.width));
        const top = snap(Math.min(floor, Math.max(runner.y - 5 * TILE, 0)));
        pen.setTransform(scale, 0, 0, scale, 0, 0);
        drawSky(pen, left);
        at(pen, -left, -top, () => {
            this.#drawLevel(left, top);
            this.#drawEnemies(share);
            this.#drawRunner(runner);
            this.#drawBursts();
        });
        this.#drawCounters();
        const fade = clamp(1 - (view.dying - share) / 8, 0, 1);
        if (view.dying) box(pen, `rgba(30, 40, 60, ${fade})`, 0, 0, SCREEN.width, SCREEN.height);
    }

    /**
     * The ground runs on past the last column, under the flag.
     * @param {number} left
     * @param {number} top
     */
    #drawLevel(left, top) {
        const pen = this.#pen, { columns, rows, goal } = this.view;
        /** @param {number} column @param {number} row */
        const cell = (column, row) =>
            column < columns ? this.#engine.cell(column, row) : this.#engine.cell(columns - 1, row) === "X" ? "X" : ".";
        for (let column = Math.floor(left / TILE); column * TILE < left + SCREEN.width; column++)
            for (let row = Math.floor(top / TILE); row * TILE < top + SCREEN.height; row++)
                if (cell(column, row) !== ".")
                    at(pen, column * TILE, row * TILE, () => drawTile(pen, cell, column, row, this.time));
        let foot = rows;
        while (foot > 0 && !"X#BT%".includes(cell(goal, foot - 1))) foot--;
        while (foot > 0 && "X#BT%".includes(cell(goal, foot - 1))) foot--;
        at(pen, goal * TILE + 4, (foot || rows) * TILE, () => drawFlag(pen, this.time));
    }

    /** @param {number} share */
    #drawEnemies(share) {
        const pen = this.#pen;
        for (const now of this.view.enemies) {
            const enemy = between(this.#before.enemies.find((other) => other.id === now.id), now, share);
            at(pen, enemy.x, enemy.y, () => {
                pen.scale(enemy.facing, 1);
                drawEnemy(pen, enemy, enemy.kind === KIND.guard || this.#guards.has(enemy.id));
            });
        }
    }

    /** @param {import("./engine.js").Runner} runner */
    #drawRunner(runner) {
        const pen = this.#pen;
        const hurt = this.#struck < 0 ? 0 : Math.max(this.time - this.#struck, 0);
        at(pen, runner.x, runner.y + hurt * (0.6 * hurt - 8), () => {
            pen.scale(runner.facing, 1);
            pen.rotate(-Math.min(hurt / 4, Math.PI));
            drawRunner(pen, runner, this.time, hurt > 0);
        });
    }

    #drawBursts() {
        for (const { x, y, born, colour } of this.#bursts) {
            const age = clamp((this.time - born) / BURST_TICKS, 0, 1), reach = 3 + 11 * Math.sqrt(age);
            for (let angle = 0; angle < 6; angle += 0.9)
                oval(this.#pen, colour, x + reach * Math.sin(angle), y - reach * Math.cos(angle), 2.2 * (1 - age));
        }
    }

    #drawCounters() {
        const pen = this.#pen, { lives, coins, tick, tickLimit } = this.view;
        const seconds = Math.ceil((tickLimit - tick) / TICKS_PER_SECOND);
        box(pen, "#1e3350a0", 6, 6, 13 * lives + 48, 17, 8.5);
        box(pen, seconds > 10 ? "#1e3350a0" : "#c22b35", SCREEN.width - 50, 6, 44, 17, 8.5);
        for (let life = 0; life < lives; life++)
            at(pen, 17 + 13 * life, 13, () => {
                oval(pen, "#ff7b86", -2.3, 0, 2.7);
                oval(pen, "#ff7b86", 2.3, 0, 2.7);
                polygon(pen, "#ff7b86", [-4.5, 1.5, 0, 0, 4.5, 1.5, 0, 6.5]);
            });
        at(pen, 13 * lives + 20, 14.5, () => drawCoin(pen, 0));
        pen.fillStyle = "#ffffff";
        pen.font = "bold 11px system-ui, sans-serif";
        pen.textAlign = "center";
        pen.fillText(String(coins), 13 * lives + 38, 18.5);
        pen.fillText(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`, SCREEN.width - 28, 18.5);
    }
}
