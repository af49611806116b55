package hook

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"permhook/internal/system"
)

// A Host is a coding agent that starts hooks.
type Host string

// The hosts, by the names that the --host flag takes.
const (
	Claude   Host = "claude"
	Codex    Host = "codex"
	Gemini   Host = "gemini"
	Copilot  Host = "copilot"
	OpenCode Host = "opencode"
	Qwen     Host = "qwen"
	Droid    Host = "droid"
	Kimi     Host = "kimi"
	Cursor   Host = "cursor"
	Pi       Host = "pi"
	Kilo     Host = "kilo"
)

// adapters holds every host. One whose payloads imitate another's comes after it, and is tried before it.
var adapters = [...]*adapter{&claude, &codex, &openCode, &copilot, &gemini, &qwen, &droid, &kimi, &cursor, &pi, &kilo}

// An adapter is all that is known of one host. Each is in the file named after its host.
type adapter struct {
	host   Host
	layout Layout

	// recognizes reports whether a payload has the host's shape, and read fills in the call from it.
	recognizes func(top *fields, event string) bool
	read       func(p *parser, event string)
	// readsBareTool is set if read also takes a payload that has only "tool_name" and "tool_input".
	readsBareTool bool
	// surroundings fills in what is the same for all of a session's calls: the provider and the host's own files.
	surroundings func(*parser)

	// builtinTool and mcpTool add the requests of p.Tool, and report whether it is a tool of their kind.
	builtinTool, mcpTool func(*parser) bool
	// bookkeeping names the tools that only keep the agent's own affairs in order.
	bookkeeping []string
	// newTextKeys names the arguments in which the editing tools take the text to write.
	newTextKeys []string
	// searchesInShell is set where the model searches files with shell commands, for want of a tool.
	searchesInShell bool
	// picksOwnShell is set where the host chooses between Bash and zsh itself, as Claude Code does.
	picksOwnShell bool
	// windowsShell is the language of its usual shell tool on Windows. The zero value is Git Bash.
	windowsShell Shell
	// sessionVariable is the environment variable in which the host gives its commands the session's id, if any.
	sessionVariable string
	// explore is what the host gives its explore agent besides reading and searching.
	explore Explore
	// appliesOpenCodeRules is set where the host itself applies the rules in OpenCode's config files.
	appliesOpenCodeRules bool

	// expandsHome is set where a leading "~" in a path is the home directory.
	expandsHome bool
	// slashDrives is set where, on Windows, the file tools take /c/x for C:\x.
	slashDrives bool
	// cleansPaths is set where the path of a file has lost its ".." before the hook sees it.
	cleansPaths bool
	// rewrites adds r for whatever else the host makes of a path after the hook has seen it. It may be nil.
	rewrites func(p *parser, r Request, name string)

	// asks is set where the host stops every call that the hook asks about.
	asks bool
	// askMayHang is set where it waits for an answer even if no person is there.
	askMayHang bool
	// ignoresAllow is set where the host prompts after an allow as it does after a pass.
	ignoresAllow bool
	reply        func(*Call, Decision) string

	// result is how the host lets a hook replace the output of a call.
	result resultForm
}

// anyHost stands in where a payload was typed by hand, and no host is named.
var anyHost = adapter{
	searchesInShell: true, expandsHome: true, cleansPaths: true,
	surroundings: func(*parser) {},
	reply:        func(*Call, Decision) string { return "" },
}

func (h Host) adapter() *adapter {
	for _, a := range adapters {
		if a.host == h {
			return a
		}
	}
	return &anyHost
}

// Hosts lists the hosts.
func Hosts() []Host {
	hosts := make([]Host, len(adapters))
	for i, a := range adapters {
		hosts[i] = a.host
	}
	return hosts
}

// ParseHost returns the host of that name.
func ParseHost(name string) (Host, error) {
	if host := Host(name); host.adapter() != &anyHost {
		return host, nil
	}
	var names []string
	for _, host := range Hosts() {
		names = append(names, string(host))
	}
	return "", fmt.Errorf("unknown host %q: the hosts are %s", name, strings.Join(names, ", "))
}

// SearchesInShell reports whether the host's model may have no tool for searching files, and so runs grep and find.
// It is true for the empty Host.
func (h Host) SearchesInShell() bool { return h.adapter().searchesInShell }

// OrDefault returns the host. For the empty Host it returns the one that a call typed by hand is judged for.
func (h Host) OrDefault() Host { return cmp.Or(h, Claude) }

// AppliesOpenCodeRules reports whether the host itself applies the rules in OpenCode's config files.
func (h Host) AppliesOpenCodeRules() bool { return h.adapter().appliesOpenCodeRules }

// PicksOwnShell reports whether the host chooses between Bash and zsh itself, as Claude Code does. Other hosts start
// the user's shell, or the bash on PATH.
func (h Host) PicksOwnShell() bool { return h.adapter().picksOwnShell }

// SessionVariable names the environment variable in which the host gives its commands the session's id. It is empty
// if there is none.
func (h Host) SessionVariable() string { return h.adapter().sessionVariable }

// Explore says what the host's explore agent may use. Do not change its slice.
func (h Host) Explore() Explore { return h.adapter().explore }

// Explore is what a host gives its explore agent besides the tools for reading and searching.
type Explore struct {
	// Actions holds the actions of the further built-in tools.
	Actions []string
	// MCP is set if the agent has MCP tools too.
	MCP bool
}

// HonoursAllow reports whether an allow can skip the host's own prompt. It is true for the empty Host.
func (h Host) HonoursAllow() bool { return !h.adapter().ignoresAllow }

// Layout says where the host keeps its settings. It is empty for the empty Host. Do not change its slices.
func (h Host) Layout() Layout { return h.adapter().layout }

// A Layout names the files through which a host registers hooks, switches them off, or sets their environment.
// A name may be that of a directory, and may start with "*" for any text.
type Layout struct {
	// UserDir holds the user's settings. It starts at the home directory, unless one of Moves applies.
	UserDir string
	Moves   []Move
	// LinuxDir and MacDir hold the administrator's settings, and are absolute. They are empty if the host has none.
	LinuxDir, MacDir string
	// WindowsDir is the same for Windows. If it names no drive, it is on the one that holds Windows.
	WindowsDir string

	// UserFiles are in UserDir, and HomeFiles in the home directory. ProjectFiles may be in any directory.
	UserFiles, HomeFiles, ProjectFiles []string
	// FileVariables are environment variables that each name one more file.
	FileVariables []string
	// EnvFile is a file that the host loads into its environment from any directory, though most projects keep it
	// for other programs. It may be empty.
	EnvFile string
	// WorktreeDir is the directory in a project in which the host creates git worktrees. It may be empty.
	WorktreeDir string
}

// A Move is an environment variable that puts the user's settings in the directory Below the one that it names.
type Move struct{ Variable, Below string }

// UserDirs returns the default directory of the user's settings, and then each that a variable moves it to. The host
// uses the last. A relative value is ignored: it would name a place inside whatever repository the hook runs in.
func (l Layout) UserDirs(home string, getenv func(name string) string) []string {
	dirs := []string{path.Join(system.Inner(home), l.UserDir)}
	for _, move := range l.Moves {
		if dir := system.Inner(getenv(move.Variable)); path.IsAbs(dir) {
			dirs = append(dirs, path.Join(dir, move.Below))
		}
	}
	return dirs
}
