// The first page: consent, and the questions about the rater.

import { make, notify, paragraphs, show } from "./page.js";
import { Refusal } from "./session.js";

/**
 * @typedef {import("./session.js").Question} Question
 * @typedef {Record<string, string>} Words
 */

const REPLY_MAX_LENGTH = 500;

/** @param {string} name @param {{value: string, text: string}[]} choices @param {boolean} required */
export function radios(name, choices, required) {
    const radio = (/** @type {{value: string, text: string}} */ { value, text }) =>
        make("label", {}, make("input", { type: "radio", name, value, required }), text);
    return make("div", { class: "choices" }, ...choices.map(radio));
}

/**
 * A control hides the form's own property of the same name, so names get a prefix.
 * @param {Question} question
 */
const controlName = (question) => `reply-${question.name}`;

/** @param {Question} question @param {Words} words */
function field(question, words) {
    const { text, optional, choices, min, max } = question, name = controlName(question);
    const label = optional ? [text, make("small", {}, words.optional)] : [text];
    if (choices) {
        const all = optional ? [...choices, { value: "", text: words.no_answer }] : choices;
        return make("fieldset", {}, make("legend", {}, ...label), radios(name, all, !optional));
    }
    const kind = min === undefined ? { type: "text", maxlength: REPLY_MAX_LENGTH } : { type: "number", min, max };
    const input = make("input", { name, required: !optional, ...kind });
    return make("label", { class: "typed" }, make("span", {}, ...label), input);
}

/** @param {HTMLFormElement} form @param {Question[]} questions */
function readReplies(form, questions) {
    const data = new FormData(form);
    return Object.fromEntries(questions.flatMap((question) => {
        const reply = String(data.get(controlName(question)) ?? "");
        return reply === "" ? [] : [[question.name, question.min === undefined ? reply : Number(reply)]];
    }));
}

/**
 * Shows the form until `join` accepts the replies, and gives its result.
 * @template T
 * @param {import("./session.js").Study} study @param {string[]} consent @param {Question[]} questions
 * @param {(replies: object) => Promise<T>} join
 * @returns {Promise<T>}
 */
export function askConsent({ title, words }, consent, questions, join) {
    const start = make("button", { class: "main" }, words.start);
    const form = make("form", { autocomplete: "off" },
        make("label", { class: "agree" }, make("input", { type: "checkbox", required: true }), words.agree),
        ...(questions.length ? [make("h2", {}, words.about_you)] : []),
        ...questions.map((question) => field(question, words)),
        start);
    show("card", title, ...paragraphs(consent), form);
    return new Promise((resolve, reject) => {
        form.addEventListener("submit", (event) => {
            event.preventDefault();
            start.disabled = true;
            join(readReplies(form, questions)).then(resolve, (fault) => {
                start.disabled = false;
                if (fault instanceof Refusal) notify(fault.message);
                else reject(fault);
            });
        });
    });
}
