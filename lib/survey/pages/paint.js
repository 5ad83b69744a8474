// A few filled shapes, from which all the game's art is made.

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
export function box(pen, colour, x, y, width, height, radius = 0) {
    pen.fillStyle = colour;
    if (!radius) return pen.fillRect(x, y, width, height);
    pen.beginPath();
    pen.moveTo(x + radius, y);
    pen.arcTo(x + width, y, x + width, y + height, radius);
    pen.arcTo(x + width, y + height, x, y + height, radius);
    pen.arcTo(x, y + height, x, y, radius);
    pen.arcTo(x, y, x + width, y, radius);
    pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} across the radius */
export function oval(pen, colour, x, y, across, down = across, tilt = 0) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.ellipse(x, y, across, down, tilt, 0, 2 * Math.PI);
    pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number[]} points x, y, x, y, ... */
export function polygon(pen, colour, points) {
    pen.fillStyle = colour;
    pen.beginPath();
    for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
    pen.fill();
}

/**
 * Draws with the origin moved.
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {() => void} draw
 */
export function at(pen, x, y, draw) {
    pen.save();
    pen.translate(x, y);
    draw();
    pen.restore();
}

/**
 * A fixed number from 0 to 1 for each pair of integers, to scatter decoration.
 * @param {number} a
 */
export function noise(a, b = 0) {
    let bits = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
    return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}
