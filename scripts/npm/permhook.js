#!/usr/bin/env node
// Starts the permhook binary of this platform. Only a person runs this launcher: the binary is started by its own
// path, so `permhook install` registers that path, and no tool call waits for Node.
const { spawnSync } = require("node:child_process");

const name = `permhook-${process.platform}-${process.arch}`;
const args = process.argv.slice(2);

// fail exits with 2, which also stops a tool call if somebody has registered this launcher by hand.
function fail(message) {
  console.error(`permhook: ${message}`);
  process.exit(2);
}

let binary;
try {
  binary = require.resolve(`${name}/bin/permhook${process.platform === "win32" ? ".exe" : ""}`);
} catch {
  fail(`the package ${name} is not installed; install it beside permhook, and do not omit optional dependencies`);
}

// Where Node can, it gives its process to the binary, which then gets every signal itself.
if (process.execve && process.platform !== "win32") process.execve(binary, [binary, ...args], process.env);

// The terminal sends these to the binary too, and the binary decides what they mean.
for (const signal of ["SIGINT", "SIGQUIT"]) process.on(signal, () => {});

const { error, status, signal } = spawnSync(binary, args, { stdio: "inherit" });
if (error) fail(`cannot start ${binary}: ${error.message}`);
process.exit(status ?? 128 + require("node:os").constants.signals[signal]);
