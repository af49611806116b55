// The permhook plugin. It shows each tool call and its output to permhook, and applies
// the answer. It decides nothing itself, but denies a call or withholds an output if permhook fails or is late.
import { execFile } from "node:child_process";
import { homedir } from "node:os";

const command = ["permhook"];
const host = "HOST";
const observes = command.includes("--observe"); // then not even a failure stops a call
const timeoutMs = 10_000;

// judge resolves to permhook's answer: { decision, reason, notice, output }, all of them missing for a plain pass.
function judge(payload, after = false) {
  const flags = after ? ["--host", host, "--after"] : ["--host", host];
  const outcome = after ? "the output is withheld" : "the call is denied";
  const [program, ...args] = command;
  const file = program.startsWith("~/") ? homedir() + program.slice(1) : program;
  const options = { timeout: timeoutMs, killSignal: "SIGKILL", maxBuffer: 64 << 20 };
  return new Promise((resolve) => {
    const child = execFile(file, [...args, ...flags], options, (error, stdout, stderr) =>
      resolve({ error, stdout, stderr }),
    );
    child.stdin.on("error", () => {}); // the exit status says what went wrong
    child.stdin.end(JSON.stringify({ host, ...payload }));
  })
    .then(readAnswer)
    .catch((error) => ({ decision: "deny", reason: `permhook failed, so ${outcome}: ${error.message}` }))
    .then((answer) => (observes ? {} : answer));
}

function readAnswer({ error, stdout, stderr }) {
  if (error?.code === 2 && stderr.trim()) return { decision: "deny", reason: stderr.trim() };
  if (error) throw error.killed ? new Error(`no answer within ${timeoutMs / 1000} s`) : error;
  const answer = JSON.parse(stdout || "{}");
  if (![undefined, "allow", "ask", "deny"].includes(answer.decision)) throw new Error("its answer is not understood");
  return answer;
}

// mask has permhook look at the output of a call, changes that in place, and resolves to a notice if there is one.
async function mask(payload, output) {
  const answer = await judge(payload, true);
  if (answer.decision) throw new Error(answer.reason);
  if (answer.output) copyTexts(answer.output, output);
  return answer.notice;
}

// copyTexts copies the strings that differ between two values of one shape, so that the host keeps its own objects.
function copyTexts(from, to) {
  for (const [key, value] of Object.entries(from)) {
    if (typeof value === "string" && typeof to[key] === "string" && to[key] !== value) to[key] = value;
    else if (value && typeof value === "object") copyTexts(value, to[key]);
  }
}
