// One side of a pair. Replays, video, sound and pictures all answer to the same few controls.

import { Engine, TICKS_PER_SECOND } from "./engine.js";
import { make } from "./page.js";
import { Screen } from "./screen.js";
import { loadEngine } from "./session.js";

/**
 * @typedef {import("./engine.js").Scene} Scene
 * @typedef {{kind: "replay", scene: Scene} | {kind: "video" | "audio" | "image", url: string}} Side
 *
 * @typedef {object} Clip Times are in seconds.
 * @property {HTMLElement} element
 * @property {() => {time: number, duration: number, playing: boolean, ended: boolean, broken: boolean}} state
 *     The duration is Infinity until it is known, and 0 for a picture that has loaded.
 * @property {() => void} play
 * @property {() => void} pause
 * @property {(time: number) => void} seek
 * @property {() => void} close
 *
 * @typedef {(watched: number) => void} Listener Hears of any change, with the seconds played since the last.
 */

/** @param {Scene} scene @param {Listener} changed @returns {Promise<Clip>} */
async function replayClip(scene, changed) {
    const engine = await Engine.create(await loadEngine(), scene);
    const screen = new Screen(engine, () => engine.replayStep());
    screen.onframe = changed;
    screen.canvas.setAttribute("role", "img");
    return {
        element: screen.canvas,
        state: () => ({
            time: screen.time / TICKS_PER_SECOND,
            duration: engine.ticks / TICKS_PER_SECOND,
            playing: screen.running,
            ended: screen.ended,
            broken: false,
        }),
        play: () => screen.start(),
        pause: () => screen.stop(),
        seek: (time) => screen.seek(time * TICKS_PER_SECOND),
        close: () => screen.close(),
    };
}

/** @param {"video" | "audio"} kind @param {string} url @param {Listener} changed @returns {Clip} */
function mediaClip(kind, url, changed) {
    const media = make(kind, { src: url, preload: "auto", playsinline: true });
    let last = 0;
    media.addEventListener("seeking", () => (last = media.currentTime));
    for (const name of ["timeupdate", "durationchange", "play", "pause", "ended", "error"])
        media.addEventListener(name, () => {
            const played = media.seeking ? 0 : Math.max(media.currentTime - last, 0);
            last = media.currentTime;
            changed(played);
        });
    return {
        element: kind === "video" ? media : make("div", { class: "sound" }, media),
        state: () => ({
            time: media.currentTime,
            duration: media.duration || Infinity,
            playing: !media.paused && !media.error,
            ended: media.ended,
            broken: media.error !== null,
        }),
        play: () => void media.play().catch(() => changed(0)),
        pause: () => media.pause(),
        seek: (time) => (media.currentTime = time),
        close: () => {
            media.removeAttribute("src");
            media.load();
        },
    };
}

/** @param {string} url @param {Listener} changed @returns {Clip} */
function pictureClip(url, changed) {
    const picture = make("img", { src: url });
    let duration = Infinity, broken = false;
    picture.addEventListener("load", () => {
        duration = 0;
        changed(0);
    });
    picture.addEventListener("error", () => {
        broken = true;
        changed(0);
    });
    const nothing = () => {};
    const state = () => ({ time: 0, duration, playing: false, ended: false, broken });
    return { element: picture, state, play: nothing, pause: nothing, seek: nothing, close: nothing };
}

/** @param {Side} side @param {Listener} changed @returns {Promise<Clip>} */
export async function openClip(side, changed) {
    if (side.kind === "replay") return replayClip(side.scene, changed);
    return side.kind === "image" ? pictureClip(side.url, changed) : mediaClip(side.kind, side.url, changed);
}
