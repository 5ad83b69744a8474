// Reads a JSON list of scenes, and prints the checksum at which each one's inputs leave the browser's engine.
// The current folder holds engine.mjs and engine.wasm, as the server sent them.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { Engine } = await import(pathToFileURL("engine.mjs"));
const module = await WebAssembly.compile(readFileSync("engine.wasm"));
const checksums = [];
for (const scene of JSON.parse(readFileSync(0, "utf8"))) {
    const engine = await Engine.create(module, scene);
    for (let tick = 0; tick < engine.ticks; tick++) engine.replayStep();
    checksums.push(engine.checksum());
}
console.log(JSON.stringify(checksums));
