// The platformer's engine, in WebAssembly: see bridge.h. Lengths here are in the game's pixels.

export const TILE = 16;
export const TICKS_PER_SECOND = 24;
export const BUTTON = { left: 1, right: 2, run: 4, jump: 8 };
export const STATUS = { playing: 0, won: 1, lost: 2, timedOut: 3 };
export const EVENT = { jump: 1, coin: 2, box: 4, stomp: 8, kick: 16, shellKill: 32, enemyDeath: 128, restart: 256 };
export const KIND = { walker: 0, guard: 1, shell: 2, movingShell: 3 };
const ASLEEP = 8;

/**
 * @typedef {{level: string, lives: number, time_limit: number, inputs?: string}} Scene
 * @typedef {{x: number, y: number, vx: number, vy: number, facing: number, onGround: boolean}} Runner
 * @typedef {{id: number, x: number, y: number, facing: number, kind: number, asleep: boolean}} Enemy
 * @typedef {{columns: number, rows: number, goal: number, status: number, tick: number, tickLimit: number,
 *     lives: number, dying: number, coins: number, events: number, runner: Runner, enemies: Enemy[]}} View
 */

export class Engine {
    /** @type {Record<string, (...numbers: number[]) => number>} */
    #call;
    #memory;
    #bridge;
    #scene;

    /** @param {WebAssembly.Instance} instance @param {Scene} scene */
    constructor(instance, scene) {
        this.#call = /** @type {any} */ (instance.exports);
        this.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
        const page = 65536;
        this.#bridge = this.#memory.grow(Math.ceil(this.#call.bridge_size() / page)) * page;
        this.#scene = scene;
        if (!this.#call.bridge_load_level(this.#bridge, this.#send(scene.level))) throw new Error("bad level");
        /** The length of the scene's inputs. */
        this.ticks = this.#call.bridge_load_inputs(this.#bridge, this.#send(scene.inputs ?? ""));
        this.restart();
    }

    /** @param {WebAssembly.Module} module @param {Scene} scene */
    static async create(module, scene) {
        return new Engine(await WebAssembly.instantiate(module), scene);
    }

    /** @param {string} text */
    #send(text) {
        const bytes = new TextEncoder().encode(text);
        new Uint8Array(this.#memory.buffer).set(bytes, this.#call.bridge_text(this.#bridge));
        return bytes.length;
    }

    restart() {
        this.#call.bridge_start(this.#bridge, this.#scene.lives, this.#scene.time_limit);
    }

    /** @param {number} buttons */
    step(buttons) {
        this.#call.bridge_step(this.#bridge, buttons);
    }

    replayStep() {
        this.#call.bridge_replay(this.#bridge);
    }

    /** The play so far, as the inputs column has it. */
    inputs() {
        const start = this.#call.bridge_text(this.#bridge), length = this.#call.bridge_inputs(this.#bridge);
        return new TextDecoder().decode(new Uint8Array(this.#memory.buffer, start, length));
    }

    checksum() {
        return this.#call.bridge_checksum(this.#bridge) >>> 0;
    }

    /** @param {number} column @param {number} row */
    cell(column, row) {
        return String.fromCharCode(this.#call.bridge_cell(this.#bridge, column, row));
    }

    /** @returns {View} */
    view() {
        const numbers = new Int32Array(this.#memory.buffer, this.#call.bridge_view(this.#bridge));
        let at = 0;
        const next = () => numbers[at++];
        const length = () => next() / 1000;
        const enemy = () => {
            const [id, x, y, facing, kind] = [next(), length(), length(), next(), next()];
            return { id, x, y, facing, kind: kind % ASLEEP, asleep: kind >= ASLEEP };
        };
        return {
            columns: next(), rows: next(), goal: next(),
            status: next(), tick: next(), tickLimit: next(), lives: next(), dying: next(), coins: next(),
            events: next(),
            runner: { x: length(), y: length(), vx: length(), vy: length(), facing: next(), onGround: next() !== 0 },
            enemies: Array.from({ length: next() }, enemy),
        };
    }
}
