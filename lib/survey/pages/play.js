// The page where people play the study's levels.

import { Controls } from "./controls.js";
import { Engine, STATUS } from "./engine.js";
import { askConsent } from "./form.js";
import { button, counted, make, notify, paragraphs, show } from "./page.js";
import { Screen } from "./screen.js";
import { Refusal, loadEngine, randomToken, runPage } from "./session.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("./engine.js").Scene} Scene
 * @typedef {{stage: "level", level: number, number: number, total: number, rounds: number, scene: Scene}} Level
 * @typedef {{stage: "join"} | {stage: "closed"} | Level} State
 */

/** @type {Scene} */
const PRACTICE = {
    lives: 9,
    time_limit: 300,
    level: [
        "..........................................................oooo.................",
        "..........?.?...........ooo...............B?B...........o......o...............",
        "...............................................................................",
        "......ooo.........##...........................................................",
        "..S..............###..............E...........E...E.........................G..",
        "XXXXXXXXXXXXXXXXXXXXXXXX...XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX......XXXXXXXXXXXXXXXX",
        "XXXXXXXXXXXXXXXXXXXXXXXX...XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX......XXXXXXXXXXXXXXXX",
    ].join("/"),
};

/** One level on the page, from the first key to the end of the play. */
class Game {
    #listening = new AbortController();
    #banner = make("div", { class: "banner", role: "status" });
    #started = false;
    #words;
    #screen;

    /** @param {Engine} engine @param {Record<string, string>} words @param {string} heading @param {Node[]} extras */
    constructor(engine, words, heading, extras) {
        const controls = new Controls(words, this.#listening.signal);
        const screen = (this.#screen = new Screen(engine, () => engine.step(controls.take())));
        this.#words = words;
        controls.onmove = () => this.#run(true);
        controls.onpause = (toggle) => this.#started && this.#run(toggle && !screen.running);
        screen.canvas.addEventListener("click", () => this.#started && this.#run(!screen.running));
        /**
         * Settles on the tick that ends the play.
         * @type {Promise<void>}
         */
        this.over = new Promise((resolve) => {
            screen.onframe = () => screen.view.status !== STATUS.playing && resolve();
        });
        this.#banner.append(words.ready);
        show("game", heading, ...extras, make("div", { class: "frame" }, screen.canvas, this.#banner), controls.pad,
            make("p", { class: "keys" }, words.keys));
    }

    /** @param {boolean} running */
    #run(running) {
        if (this.#screen.view.status !== STATUS.playing) return;
        this.#started = true;
        if (running) this.#screen.start();
        else this.#screen.stop();
        this.#banner.replaceChildren(running ? "" : this.#words.paused);
    }

    /**
     * Shows the outcome, and waits for the saving and then for the player.
     * @param {Promise<unknown>} [saving]
     */
    async conclude(saving) {
        const words = this.#words;
        const outcome = make("b", {}, this.#screen.view.status === STATUS.won ? words.won : words.lost);
        this.#banner.replaceChildren(outcome, saving ? words.saving : "");
        // The pause keeps a last jump from pressing the button.
        await Promise.all([saving, new Promise((resume) => setTimeout(resume, 700))]);
        await new Promise((resolve) => {
            const next = button(words.next, () => resolve(undefined), "main");
            this.#banner.replaceChildren(outcome, next);
            next.focus();
        });
        this.close();
    }

    close() {
        this.#listening.abort();
        this.#screen.close();
    }
}

/** @param {Record<string, string>} words */
async function practise(words) {
    const engine = await Engine.create(await loadEngine(), PRACTICE);
    const leave = make("button", { type: "button" }, words.end_practice);
    const game = new Game(engine, words, words.practice, [leave]);
    const left = new Promise((resolve) => leave.addEventListener("click", resolve));
    await Promise.race([left, game.over.then(() => game.conclude())]);
    game.close();
}

/**
 * Sends the finished play that the browser holds, if any, and asks what comes next.
 * @param {Session} session
 * @returns {Promise<State>}
 */
async function deliver(session) {
    const play = session.kept("unsent");
    if (!play) return session.call("play/next");
    const state = await session.call("play/keep", play).catch(async (fault) => {
        if (!(fault instanceof Refusal)) throw fault;
        const next = await session.call("play/next");
        notify(fault.message);
        return next;
    });
    session.keep("unsent", null);
    return state;
}

/** @param {Session} session @param {Level} turn @returns {Promise<State>} */
async function playLevel(session, turn) {
    const { words } = session.study;
    const engine = await Engine.create(await loadEngine(), turn.scene);
    const game = new Game(engine, words, counted(words.level, turn), []);
    await game.over;
    const play = { attempt: randomToken(), level: turn.level, inputs: engine.inputs(), checksum: engine.checksum() };
    session.keep("unsent", play);
    const saving = deliver(session);
    await game.conclude(saving);
    return saving;
}

/** @param {Record<string, string>} words @returns {Promise<void>} */
function offerMore(words) {
    return new Promise((resolve) =>
        show("card", words.thank_you, ...paragraphs([words.all_played]), button(words.play_more, resolve)));
}

runPage(async (session) => {
    const { study } = session;
    let state = await deliver(session);
    if (state.stage === "join")
        state = await askConsent(study, study.play_consent, [], () => session.join("play/join", {}));
    while (state.stage === "level") {
        if (state.number === 1) await (state.rounds ? offerMore(study.words) : practise(study.words));
        state = await playLevel(session, state);
    }
    show("card", study.title, ...paragraphs([study.words.closed]));
});
