package hook

import "permhook/rules"

// A Call is one tool call, in terms that are the same for every host.
type Call struct {
	// Host is empty for a payload typed by hand.
	Host Host
	// Tool is the host's name for the tool.
	Tool string
	// Requests is what the call wants to do. It is empty for a hook event that is not a tool call.
	Requests []Request

	// StartDir is where the host was started, and Dir is where the call's relative paths start.
	// Both are absolute. On Windows, every path here has the form that package pathnorm gives: /c/x for C:\x.
	StartDir, Dir string
	// OwnDirs are the absolute directories of the host's own working files: plans, memory, saved output, scratch.
	OwnDirs []string
	// Instructions are the absolute paths of the host's skills, plugins and instruction files. They are its own too,
	// but for reading only. A directory stands for all that is in it.
	Instructions []string

	// Agent names the calling agent, in the form that [rules.Agent] returns. It is "build" if the host names none.
	Agent string
	// Provider is the model provider, as far as a hook can tell. It may be empty.
	Provider string
	// Server is the MCP server that the call goes to, if any.
	Server string
	// ServerAliases are the other names that the server may have: as a tool's name spells it, and where the host joins
	// the names of server and tool so that they cannot be told apart. Some hosts also write "_" for "-".
	// [rules.Unknown] is among them if the host chooses the server after the hook has answered.
	ServerAliases []string

	// Session, Turn and AgentID identify the host session, the user prompt within it and the running agent.
	// Each is empty where the host does not tell.
	Session, Turn, AgentID string
	// ID is the same each time one call is delivered, and differs between calls. It may be empty.
	ID string
	// Input is the tool's arguments as compact text, less those that only describe the call to a person.
	// An argument over 64 KiB is given by its digest. Two calls of one tool do the same thing if their Dir and
	// Input are equal.
	Input string

	// Mode is the host's permission mode, as it sends it. It may be empty.
	Mode string
	// Arguments is the tool's arguments as the JSON object that the host sent, or else empty.
	Arguments string

	// Hold is set where the host cannot ask safely, so that an ask has to be answered as a deny.
	Hold bool
	// Unattended is for the caller to set if nobody is there to answer an ask, now or later. It implies Hold.
	Unattended bool

	// ChangedSettings is set only for the event in which a running host offers to take up a change to its settings.
	// It is the path of the file. See [Call.RefuseChange].
	ChangedSettings string

	// Result is set only for the event that follows a call. Requests is then empty, and the other fields describe the
	// call as they did before it. See [Call.Replace] and [Call.Withhold].
	Result *Result

	skillLine  bool // the call is a shell line of a Claude Code skill, which has an event of its own
	otherEvent bool // the payload is of a hook event that takes no decision
	mayAsk     bool // the event is one of the few in which OpenCode or Cursor enforces an ask
	mcpEvent   bool // the event is the one that Cursor has for MCP tools
}

// A Request is one action on one resource, as the tool names it.
type Request struct {
	// Action is in the form that [rules.Action] returns.
	Action string
	// Resource is a whole command line for "shell", and a path as the host will open it for "read", "edit" and
	// "external_directory" (a leading "~/" is the home directory). It is "*" for a tool that has no resource.
	Resource string
	// Implied marks a request that can only tighten the answer, such as the place that a search reads.
	Implied bool
	// Quiet marks a bookkeeping tool, which only a rule that names its action reaches.
	Quiet bool
	// Unknown marks a resource that the host chooses after the hook has answered. For a path, Resource is then
	// the text that it ends with, or empty. If a file of exactly that name is in Dir, the host chooses that file.
	Unknown bool
	// Shell is the language of a command line.
	Shell Shell
	// Unparsed marks a command line that is not for a POSIX shell. If Shell does not name its language, asks and denies
	// see what it shows when read as PowerShell, and it is never allowed.
	Unparsed bool
	// Search is set on the read of a place in which a search may print lines, or reaches ignored files.
	Search *Search
}

// A Search is what a host's tool looks for in the files of a place.
type Search struct {
	// Pattern is a regular expression as ripgrep takes it. It is empty if that is not known.
	Pattern    string
	IgnoreCase bool
	// Names holds patterns for the last element of a path, one of which each file searched matches. Their wildcards
	// are "*" and "?". If there are none, every file is searched.
	Names []string
	// SkipsIgnored is set if the files that git ignores are left out.
	SkipsIgnored bool
	// Context is set if the lines around a match are printed too.
	Context bool
}

// Options is what [Parse] needs to know besides the payload.
type Options struct {
	// Host settles what the payload's shape leaves open. It may be empty.
	Host Host
	// Dir is the hook process's own directory, and Home the user's. Both are absolute.
	Dir, Home string
	// Getenv reads the hook's environment. If it is nil, the environment is empty.
	Getenv func(name string) string
	// Shell is the language of a command line that a person types, as with [ParseAction].
	Shell Shell
	// Borrow lets Call.Arguments and Call.Result point into the payload, which must then stay as it is. That saves a
	// copy of a file.
	Borrow bool
}

// A Decision is what a host is to be told.
type Decision struct {
	Effect rules.Effect
	// Reason explains an ask or a deny.
	Reason string
	// Notice is for the user alone, whatever the effect. It may be empty.
	Notice string
}

// An Answer is what the hook process writes, each stream in one write, and its exit code.
type Answer struct {
	Stdout, Stderr []byte
	Exit           int
}
