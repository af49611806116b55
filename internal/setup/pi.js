
// pi loads this function as an extension. It has no prompts of its own, so the extension puts an ask to the user.
export default function (pi) {
  let turn;
  const describe = ({ toolName, toolCallId, input }, ctx) => ({
    event: { toolName, toolCallId, input },
    directory: ctx.cwd,
    hasUI: ctx.hasUI,
    session: ctx.sessionManager.getSessionId(),
    provider: ctx.model?.provider,
    turn,
  });

  pi.on("before_agent_start", () => void (turn = crypto.randomUUID()));

  pi.on("tool_call", async (event, ctx) => {
    const step = ctx.hasUI ? steps.before : steps.waiting;
    const { decision, reason, notice } = await judge(describe(event, ctx), step);
    if (notice) ctx.ui.notify(notice, "info");
    if (decision === "deny") return { block: true, reason };
    if (decision === "ask" && !(await ctx.ui.confirm(`Allow this ${event.toolName} call?`, reason))) {
      return { block: true, reason: `${reason}\nIt was not approved.` };
    }
  });

  pi.on("tool_result", async (event, ctx) => {
    const output = { content: event.content, details: event.details, structuredContent: event.structuredContent };
    try {
      const notice = await mask({ ...describe(event, ctx), output }, output);
      if (notice) ctx.ui.notify(notice, "info");
      return output;
    } catch (error) {
      // After a throw, pi would pass on the output as it was.
      if (!observes) return { content: [{ type: "text", text: error.message }], details: {}, isError: true };
    }
  });
}
