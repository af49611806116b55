// The permhook plugin for OpenCode 1 and 2. It shows each tool call to permhook and applies the answer.
// It decides nothing itself, except that a call is denied if permhook fails or is late.
import { execFile } from "node:child_process";
import { homedir } from "node:os";

const command = ["permhook"];
const timeoutMs = 10_000;

// judge resolves to permhook's answer: { decision, reason, notice }, all of them missing for a plain pass.
function judge(payload) {
  const [program, ...args] = command;
  const file = program.startsWith("~/") ? homedir() + program.slice(1) : program;
  const options = { timeout: timeoutMs, killSignal: "SIGKILL", maxBuffer: 64 << 20 };
  return new Promise((resolve) => {
    const child = execFile(file, [...args, "--host", "opencode"], options, (error, stdout, stderr) =>
      resolve({ error, stdout, stderr }),
    );
    child.stdin.on("error", () => {}); // the exit status says what went wrong
    child.stdin.end(JSON.stringify(payload));
  })
    .then(readAnswer)
    .catch((error) => ({ decision: "deny", reason: `permhook failed, so the call is denied: ${error.message}` }));
}

function readAnswer({ error, stdout, stderr }) {
  if (error?.code === 2 && stderr.trim()) return { decision: "deny", reason: stderr.trim() };
  if (error) throw error.killed ? new Error(`no answer within ${timeoutMs / 1000} s`) : error;
  const answer = JSON.parse(stdout || "{}");
  if (![undefined, "allow", "ask", "deny"].includes(answer.decision)) throw new Error("its answer is not understood");
  return answer;
}

// server returns the hooks for OpenCode 1, where a plugin can only stop a call.
async function server({ directory }) {
  const sessions = new Map();
  return {
    "chat.message": async ({ sessionID }, { message }) => {
      sessions.set(sessionID, { agent: message.agent, provider: message.model?.providerID, turn: message.id });
    },
    "tool.execute.before": async (input, output) => {
      const { decision, reason } = await judge({ input, output, directory, ...sessions.get(input.sessionID) });
      if (decision === "deny" || decision === "ask") throw new Error(reason);
    },
  };
}

// setup registers the hooks for OpenCode 2.
async function setup(ctx) {
  if (!ctx.permission) return; // OpenCode 1 calls this too
  const directory = ctx.location.directory;
  await ctx.tool.hook("execute.before", async (event) => {
    const { decision, reason } = await judge({ ...event, directory });
    if (decision === "deny" || decision === "ask") throw new Error(reason);
  });
}

export default { id: "permhook", server, setup };
