package lint

import "slices"

// actions are the ones that permhook itself names.
var actions = []string{
	"shell", "read", "edit", "external_directory", "glob", "grep", "webfetch", "websearch", "subagent", "skill",
	"question", "execute", "doom_loop",
}

// bookkeeping holds the actions of the hosts' bookkeeping tools, which are quiet.
const bookkeeping = "todowrite todoread taskcreate taskupdate taskget tasklist taskoutput taskstop bashoutput killshell " +
	"toolsearch enterplanmode exitplanmode schedulewakeup cronlist listagents"

func isAction(name string) bool { return slices.Contains(actions, name) }
