// The questionnaire. The server says what comes next, so a reload simply asks again.

import { askConsent, radios } from "./form.js";
import { button, counted, make, paragraphs, show } from "./page.js";
import { Panel } from "./panel.js";
import { Refusal, runPage } from "./session.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("./clips.js").Side} Side
 * @typedef {{stage: "pair", ticket: string, number: number, total: number, question: string, a: Side, b: Side}} Pair
 * @typedef {{stage: "done", thanks: string[], code: string, link: string}} Ending
 * @typedef {{stage: "join"} | {stage: "closed"} | Pair | Ending} State
 * @typedef {{ticket: string, time: number, watched_a: number, watched_b: number}} Viewing
 */

/**
 * Seconds for which the page has been in view.
 * @param {number} before
 * @param {AbortSignal} signal
 */
function stopwatch(before, signal) {
    let seconds = before, since = performance.now(), visible = !document.hidden;
    const read = () => {
        const now = performance.now();
        if (visible) seconds += (now - since) / 1000;
        since = now;
        visible = !document.hidden;
        return seconds;
    };
    document.addEventListener("visibilitychange", read, { signal });
    return read;
}

/**
 * Two sounds at once would be noise, and pictures need no starting.
 * @param {Pair} pair
 * @param {Panel[]} panels
 * @param {string} label
 */
function playTogether(pair, [a, b], label) {
    const kinds = [pair.a.kind, pair.b.kind];
    if (kinds.includes("audio")) {
        a.onplay = () => b.pause();
        b.onplay = () => a.pause();
    }
    if (kinds.includes("audio") || kinds.includes("image")) return [];
    return [button(label, () => [a, b].forEach((panel) => panel.play()), "main both")];
}

/**
 * Shows the pair until the rater has chosen.
 * @param {Session} session
 * @param {Pair} pair
 * @param {Panel[]} panels
 * @returns {Promise<string>}
 */
function askChoice({ study }, pair, panels) {
    const { words } = study;
    const next = make("button", { class: "main" }, words.next);
    const hint = make("span", { class: "hint" }, words.watch_first.replace("{seconds}", String(study.watch)));
    const choices = radios("choice", study.answers.map((value) => ({ value, text: words[value] })), true);
    const form = make("form", { class: "verdict" },
        make("fieldset", {}, make("legend", {}, pair.question), choices), make("div", { class: "row" }, next, hint));
    const trouble = make("div", { class: "row trouble", role: "alert" },
        words.broken, button(words.retry, () => location.reload()));
    const update = () => {
        hint.hidden = panels.every((panel) => panel.seenFor(study.watch));
        next.disabled = !hint.hidden;
        trouble.hidden = !panels.some((panel) => panel.broken);
    };
    for (const panel of panels) panel.onchange = update;
    update();
    show("wide", counted(words.pair, pair), ...playTogether(pair, panels, words.play_both),
        make("div", { class: "pair" }, ...panels.map((panel) => panel.element)), trouble, form);
    return new Promise((resolve) => {
        trouble.append(button(words.skip, () => resolve("skip")));
        form.addEventListener("submit", (event) => {
            event.preventDefault();
            resolve(String(new FormData(form).get("choice")));
            next.disabled = true;
        });
    });
}

/** @param {Session} session @param {Pair} pair @returns {Promise<State>} */
async function judge(session, pair) {
    const { words } = session.study, { ticket } = pair;
    /** @type {Viewing | null} */
    const kept = session.kept("viewing");
    const before = kept?.ticket === ticket ? kept : { time: 0, watched_a: 0, watched_b: 0 };
    const a = new Panel(words.a, words, before.watched_a), b = new Panel(words.b, words, before.watched_b);
    await Promise.all([a.open(pair.a), b.open(pair.b)]);

    const shown = new AbortController(), time = stopwatch(before.time, shown.signal);
    /** @returns {Viewing} */
    const viewing = () => ({ ticket, time: time(), watched_a: a.watched, watched_b: b.watched });
    document.addEventListener("visibilitychange", () => {
        session.keep("viewing", viewing());
        for (const panel of [a, b]) panel.pause();
    }, { signal: shown.signal });
    const answer = { choice: await askChoice(session, pair, [a, b]), ...viewing() };
    shown.abort();
    for (const panel of [a, b]) panel.close();
    try {
        return await session.call("rate/answer", answer);
    } catch (fault) {
        if (!(fault instanceof Refusal)) throw fault;
        // The researcher has changed the study under this page.
        location.reload();
        return new Promise(() => {});
    }
}

/** @param {Record<string, string>} words @param {Ending} ending */
function thank(words, { thanks, code, link }) {
    show("card", words.thank_you, ...paragraphs(thanks),
        ...(code ? [make("p", {}, words.code), make("p", { class: "code" }, code)] : []),
        ...(link ? [make("a", { class: "button main", href: link }, words.complete)] : []));
}

runPage(async (session) => {
    const { study } = session;
    /** @type {State} */
    let state = await session.call("rate/next");
    while (state.stage === "join" || state.stage === "pair")
        state = state.stage === "pair"
            ? await judge(session, state)
            : await askConsent(study, study.consent, study.demographics,
                (demographics) => session.join("rate/join", { demographics }));
    if (state.stage === "done") thank(study.words, state);
    else show("card", study.title, ...paragraphs([study.words.closed]));
});
