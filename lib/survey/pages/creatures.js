// The runner, a small fox, and the beetles. Each is drawn facing right, with its feet at the origin.

import { KIND } from "./engine.js";
import { box, oval, polygon } from "./paint.js";

/** @typedef {import("./paint.js").Pen} Pen */

const FUR = "#f0742c", CREAM = "#fff4e0", DARK = "#33263a";

/** @param {Pen} pen @param {import("./engine.js").Runner} runner @param {number} time in ticks @param {boolean} hurt */
export function drawRunner(pen, runner, time, hurt) {
    const speed = Math.min(Math.abs(runner.vx) / 9, 1);
    const stride = !runner.onGround ? 2.5 : speed ? 3 * Math.sin(runner.x / 6) : 0;
    const stretch = runner.onGround ? 1 + 0.02 * Math.sin(time / 4) : 1 + Math.min(Math.abs(runner.vy) / 90, 0.14);
    oval(pen, DARK, -1.8 - stride, -1.2, 2, 1.2);
    oval(pen, DARK, 1.8 + stride, -1.2, 2, 1.2);
    pen.transform(1 / stretch, 0, -0.18 * speed, stretch, 0, 0);

    pen.save();
    pen.translate(-2.5, -4);
    pen.rotate(0.8 - 0.65 * speed + 0.12 * Math.sin(time / 3));
    oval(pen, FUR, -4, 0, 4.6, 2.6);
    oval(pen, CREAM, -7, 0, 2, 1.7);
    pen.restore();

    box(pen, FUR, -3.8, -8.5, 7.6, 7, 3);
    oval(pen, CREAM, 1.4, -4.2, 2, 2.3);
    for (const x of [-2.4, 2.4]) {
        polygon(pen, FUR, [x - 2.3, -12, x - 0.3, -18, x + 2.3, -12.5]);
        polygon(pen, DARK, [x - 1, -15.8, x - 0.3, -18, x + 0.7, -15.8]);
    }
    oval(pen, FUR, 0.3, -10.6, 5, 4);
    oval(pen, CREAM, 3.4, -9.2, 3.2, 1.8);
    oval(pen, DARK, 6.3, -9.8, 0.9);
    box(pen, "#1f6fb5", -3.8, -7.6, 7.2, 1.7, 0.8);
    oval(pen, DARK, 2.3, -11.6, hurt ? 1.4 : 0.85, hurt || time % 80 > 77 ? 0.3 : 1.2);
}

/** @param {Pen} pen @param {import("./engine.js").Enemy} enemy @param {boolean} guard also once it is a shell */
export function drawEnemy(pen, enemy, guard) {
    const [shell, shine] = guard ? ["#b5304e", "#f08ba0"] : ["#5f43ad", "#b09bee"];
    if (enemy.kind === KIND.shell || enemy.kind === KIND.movingShell) {
        pen.translate(0, -5.5);
        if (enemy.kind === KIND.movingShell) {
            box(pen, "#ffffffa0", -14, -3, 7, 1, 0.5);
            box(pen, "#ffffffa0", -16, 1.5, 9, 1, 0.5);
            pen.rotate(enemy.x * enemy.facing / 14);
        }
        oval(pen, DARK, 0, 0, 6, 5.6);
        oval(pen, shell, 0, 0, 5.2, 4.8);
        for (const [x, y] of [[-2.2, -1.6], [2.3, -1], [0, 2.3]]) oval(pen, shine, x, y, 1.2);
        return;
    }
    const step = 1.2 * Math.sin(enemy.x / 1.6);
    [-4.5, -1, 2.5].forEach((x, leg) => box(pen, DARK, x + (leg % 2 ? step : -step), -3.5, 1.5, 3.5, 0.7));
    polygon(pen, DARK, [5.5, -7, 9, -11, 8, -5.5]);
    oval(pen, DARK, 5, -5, 3.4);
    oval(pen, DARK, -1, -7, 6.3, 5);
    oval(pen, shell, -1, -7.2, 5.5, 4.2);
    for (const [x, y] of [[-3.6, -7.4], [-0.4, -9.2], [0.8, -6]]) oval(pen, shine, x, y, 1.1);
    oval(pen, "#ffffff", 6.2, -5.4, 1.4, enemy.asleep ? 0.3 : 1.4);
    if (!enemy.asleep) oval(pen, DARK, 6.7, -5.3, 0.65);
}
