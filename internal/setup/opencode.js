
const askMark = "? "; // no action of OpenCode's own holds this

// server returns the hooks for OpenCode 1 and Kilo, where a plugin can only stop a call.
async function server({ directory, client }) {
  const sessions = new Map();
  return {
    "chat.message": async ({ sessionID }, { message }) => {
      sessions.set(sessionID, { agent: message.agent, provider: message.model?.providerID, turn: message.id });
    },
    "tool.execute.before": async (input, output) => {
      const payload = { input, output, directory, ...sessions.get(input.sessionID) };
      const { decision, reason } = await judge(payload, steps.waiting);
      if (decision === "deny" || decision === "ask") throw new Error(reason);
    },
    "tool.execute.after": async (input, output) => {
      const call = { ...input, args: input.args ?? {} };
      const message = await mask({ input: call, output, directory, ...sessions.get(input.sessionID) }, output);
      if (message) client?.tui?.showToast({ body: { message, variant: "info" } }).catch(() => {}); // there may be no TUI
    },
  };
}

// setup registers the hooks for OpenCode 2, which shows a call before it runs and again at each of its own checks.
async function setup(ctx) {
  if (!ctx.permission) return; // OpenCode 1 calls this too
  const turns = new Map(); // by session
  const providers = new Map();
  const calls = new Map(); // by id, which the tools that "execute" runs share with it: { tool, count, decisions }
  const keyOf = (sessionID, source) => `${sessionID}/${source?.messageID}/${source?.id}`;

  async function describe(event, count) {
    const { sessionID } = event;
    const { directory } = (await ctx.session.get({ sessionID })).location;
    return { ...event, directory, count, turn: turns.get(sessionID), provider: providers.get(sessionID) };
  }
  const relay = async (event, call) => judge(await describe(event, call && call.count++));

  await ctx.session.hook("prompt", (event) => void turns.set(event.sessionID, event.messageID));
  await ctx.session.hook("context", (event) => void providers.set(event.sessionID, event.model?.providerID));

  await ctx.tool.hook("execute.before", async (event) => {
    const { sessionID, agent, tool } = event;
    const key = keyOf(sessionID, event);
    const call = calls.get(key) ?? { tool, count: 0, decisions: new Map() };
    const { decision, reason, notice } = await relay(event, call);
    if (decision === "deny") throw new Error(reason);
    // Not every call meets a check of OpenCode's, so an ask raises one. The prompt shows only the action.
    if (decision === "ask") {
      const action = [tool + askMark + reason, notice].join(" ").trim();
      await ctx.permission.assert({ sessionID, agent, action, resources: ["*"] }).catch((error) => {
        throw new Error(`${reason}\n${error.message || "It was not approved."}`);
      });
    }
    call.decisions.set(tool, decision === "ask" ? "allow" : decision);
    calls.set(key, call);
  });

  await ctx.tool.hook("execute.after", async (event) => {
    const key = keyOf(event.sessionID, event);
    if (calls.get(key)?.tool === event.tool) calls.delete(key);
    const error = event.error && { message: event.error.message }; // JSON would leave out an Error's message
    const text = await mask(await describe({ ...event, error }), event.error ?? event.result);
    // A plugin has no other place for a notice.
    const content = event.result?.content;
    if (text && Array.isArray(content)) event.result.content = [...content, { type: "text", text }];
  });

  await ctx.permission.hook("evaluate", async (event) => {
    if (event.action.includes(askMark)) return void (event.effect = "ask");
    // The answer to a call covers its checks. Code in "execute" also raises checks that belong to no tool.
    const call = calls.get(keyOf(event.sessionID, event.source));
    const tool = call?.tool !== "execute" ? call?.tool : event.resources.join() === "*" && event.action;
    const { decision, reason } = call?.decisions.has(tool)
      ? { decision: call.decisions.get(tool) }
      : await relay({ ...event, metadata: undefined }, call);
    if (decision) event.effect = decision;
    if (reason) event.message = reason;
  });
}

// An observer has an id of its own, so that it cannot take the place of a plugin that enforces.
export default { id: observes ? "permhook-observe" : "permhook", server, setup };
