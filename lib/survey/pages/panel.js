// A clip with its caption and controls. It counts how long the clip was played.

import { openClip } from "./clips.js";
import { button, make } from "./page.js";

/**
 * Changes the page only when it must, since this runs on every frame.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
}

export class Panel {
    /** Called after any change. */
    onchange = () => {};
    /** Called when its own control starts it. */
    onplay = () => {};

    /** @type {import("./clips.js").Clip | undefined} */
    #clip;
    #words;
    #toggle = button("", () => this.toggle());
    #slider;
    #frame = make("div", { class: "frame" });

    /** @param {string} name @param {Record<string, string>} words @param {number} watched seconds, before a reload */
    constructor(name, words, watched) {
        this.#words = words;
        this.name = name;
        this.watched = watched;
        this.#slider = make("input", { type: "range", min: 0, max: 100, value: 0, "aria-label": name });
        this.#slider.addEventListener("input", () => this.#seek(this.#slider.valueAsNumber / 100));
        this.element = make("figure", { "aria-label": name }, this.#frame, make("figcaption", {}, make("b", {}, name)));
    }

    /** @param {import("./clips.js").Side} side */
    async open(side) {
        this.#clip = await openClip(side, (played) => {
            if (!document.hidden) this.watched += played;
            this.#update();
        });
        this.#frame.append(this.#clip.element);
        if (side.kind === "image" || side.kind === "replay") this.#clip.element.setAttribute("aria-label", this.name);
        if (side.kind !== "image") {
            this.#frame.addEventListener("click", () => this.toggle());
            this.#frame.classList.add("playable");
            this.element.lastElementChild?.append(this.#toggle, this.#slider);
        }
        this.#update();
    }

    get broken() {
        return this.#clip?.state().broken ?? false;
    }

    /**
     * Whether it was played for so many seconds, or nearly in full where it is shorter.
     * @param {number} seconds
     */
    seenFor(seconds) {
        return !this.broken && this.watched >= Math.min(seconds, 0.9 * (this.#clip?.state().duration ?? Infinity));
    }

    play() {
        if (this.#clip?.state().ended) this.#clip.seek(0);
        this.#clip?.play();
        this.#update();
    }

    pause() {
        this.#clip?.pause();
        this.#update();
    }

    toggle() {
        if (this.#clip?.state().playing) return this.pause();
        this.onplay();
        this.play();
    }

    close() {
        this.onchange = () => {};
        this.#clip?.close();
    }

    /** @param {number} share */
    #seek(share) {
        const duration = this.#clip?.state().duration ?? Infinity;
        if (Number.isFinite(duration)) this.#clip?.seek(share * duration);
        this.#update();
    }

    #update() {
        if (!this.#clip) return;
        const { time, duration, playing, ended } = this.#clip.state();
        setText(this.#toggle, this.#words[playing ? "pause" : ended ? "again" : "play"]);
        this.#frame.classList.toggle("playing", playing);
        this.#slider.valueAsNumber = duration ? Math.round((100 * time) / duration) : 0;
        this.onchange();
    }
}
