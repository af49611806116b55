// An MCP server on standard input and output, with two tools that do nothing.
const results = {
  initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "stub", version: "1" } },
  "tools/list": { tools: ["get", "put"].map((name) => ({ name, description: name, inputSchema: { type: "object" } })) },
  "tools/call": { content: [{ type: "text", text: "called" }] },
};
const unknown = { error: { code: -32601, message: "unknown method" } };

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  const reply = method in results ? { result: results[method] } : unknown;
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
});
