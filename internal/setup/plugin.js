// The permhook plugin. It shows each tool call and its output to permhook, and applies
// the answer. It decides nothing itself, but denies a call or withholds an output if permhook fails or is late.
import { execFile } from "node:child_process";
import { homedir } from "node:os";

const command = ["permhook"];
const host = "HOST";
const observes = command.includes("--observe"); // then not even a failure stops a call
const setsWait = command.some((word) => word.startsWith("--wait"));

// Each step has its flags and its time limit. A call that would be held may wait 10 minutes for a person's answer.
const steps = {
  before: { flags: [], timeoutMs: 10_000 },
  waiting: { flags: setsWait ? [] : ["--wait"], timeoutMs: 660_000 },
  after: { flags: ["--after"], timeoutMs: 10_000 },
};

// judge resolves to permhook's answer: { decision, reason, notice, output }, all of them missing for a plain pass.
function judge(payload, step = steps.before) {
  const { flags, timeoutMs } = step;
  const outcome = step === steps.after ? "the output is withheld" : "the call is denied";
  const [program, ...args] = command;
  const file = program.startsWith("~/") ? homedir() + program.slice(1) : program;
  const options = { timeout: timeoutMs, killSignal: "SIGKILL", maxBuffer: 64 << 20 };
  return new Promise((resolve) => {
    const child = execFile(file, [...args, "--host", host, ...flags], options, (error, stdout, stderr) =>
      resolve({ error, stdout, stderr }),
    );
    child.stdin.on("error", () => {}); // the exit status says what went wrong
    child.stdin.end(JSON.stringify({ host, ...payload }));
  })
    .then((ended) => readAnswer(ended, timeoutMs))
    .catch((error) => ({ decision: "deny", reason: `permhook failed, so ${outcome}: ${error.message}` }))
    .then((answer) => (observes ? {} : answer));
}

function readAnswer({ error, stdout, stderr }, timeoutMs) {
  if (error?.code === 2 && stderr.trim()) return { decision: "deny", reason: stderr.trim() };
  if (error) throw error.killed ? new Error(`no answer within ${timeoutMs / 1000} s`) : error;
  const answer = JSON.parse(stdout || "{}");
  if (![undefined, "allow", "ask", "deny"].includes(answer.decision)) throw new Error("its answer is not understood");
  return answer;
}

// mask has permhook look at the output of a call, changes that in place, and resolves to a notice if there is one.
async function mask(payload, output) {
  const answer = await judge(payload, steps.after);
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
