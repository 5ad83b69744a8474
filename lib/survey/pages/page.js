// Building the page. Text only ever enters it as text nodes, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes false and undefined are left out
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes))
        if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
    element.append(...children);
    return element;
}

/** @param {string} label @param {() => void} action */
export function button(label, action, style = "") {
    const element = make("button", { type: "button", class: style }, label);
    element.addEventListener("click", action);
    return element;
}

/**
 * With their web addresses as links.
 * @param {string[]} texts
 */
export function paragraphs(texts) {
    /** @param {string} part @param {number} place */
    const link = (part, place) => (place % 2 ? make("a", { href: part, target: "_blank" }, part) : part);
    return texts.map((text) => make("p", {}, ...text.split(/(https?:\/\/[^\s<>"]*[\w/])/).map(link)));
}

/** @param {string} template @param {{number: number, total: number}} place */
export function counted(template, { number, total }) {
    return template.replace("{number}", String(number)).replace("{total}", String(total));
}

/**
 * Replaces the page, and takes the keyboard and screen readers to its heading.
 * @param {string} layout @param {string} heading @param {Node[]} contents
 */
export function show(layout, heading, ...contents) {
    const title = make("h1", { tabindex: -1 }, heading);
    document.querySelector("main")?.replaceWith(make("main", { class: layout }, title, ...contents));
    title.focus({ preventScroll: true });
    scrollTo(0, 0);
}

/**
 * A line above the page; "" removes it.
 * @param {string} text
 */
export function notify(text) {
    document.querySelector("#notice")?.replaceChildren(text);
}
