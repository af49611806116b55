package hook

import (
	"strings"

	"permhook/rules"
)

// mcp adds a call of an MCP server's tool. The server is empty if the host does not name it.
func (p *parser) mcp(server, tool string) {
	p.Server = server
	if server != "" {
		tool = server + "_" + tool
	}
	if tool = strings.Map(nameCharacter, tool); hasResource(rules.Action(tool)) {
		tool = "mcp_" + tool // a rule for files or commands does not vouch for a tool that has borrowed their name
	}
	p.whole(tool)
}

// nameCharacter replaces what hosts do not keep in a tool's name.
func nameCharacter(r rune) rune {
	if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
		return r
	}
	return '_'
}

// prefixedMCP adds the tool if it is named mcp__SERVER__TOOL.
func (p *parser) prefixedMCP() bool {
	name, ok := strings.CutPrefix(p.Tool, "mcp__")
	if !ok {
		return false
	}
	return p.joinedMCP(name, "__")
}

// maxToolName is well past what any model's API accepts.
const maxToolName = 512

// joinedMCP adds the tool if name is SERVER, separator, TOOL. Either half may hold the separator as well.
func (p *parser) joinedMCP(name, separator string) bool {
	server, tool, ok := strings.Cut(name, separator)
	if !ok || server == "" || len(name) > maxToolName {
		return false
	}
	p.mcp(server, tool)
	for i := len(server) + 1; i < len(name); i++ {
		if strings.HasPrefix(name[i:], separator) {
			p.ServerAliases = append(p.ServerAliases, name[:i])
		}
	}
	return true
}

// nameServer replaces a guess at the MCP server with the name that the host gives, if it gives one.
func (p *parser) nameServer(server string) {
	if server != "" {
		p.Server, p.ServerAliases = server, nil
	}
}

// serverTool adds a host's own tool that turns to the MCP server named in the argument key.
func (p *parser) serverTool(key string) {
	p.whole(p.Tool)
	p.nameServer(p.args.optional(key))
}
