package lint

import (
	"fmt"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/rules"
)

// The actions that permhook itself names: those whose resource is more than "*", and the others.
var (
	withResource = []string{
		"shell", "read", "edit", "external_directory", "glob", "grep", "webfetch", "websearch", "subagent", "skill", "doom_loop",
	}
	withoutResource = []string{"question", "execute"}
)

// bookkeeping holds the actions of the hosts' bookkeeping tools, which are quiet.
const bookkeeping = "todowrite todoread taskcreate taskupdate taskget tasklist taskoutput taskstop bashoutput killshell " +
	"toolsearch enterplanmode exitplanmode schedulewakeup cronlist mcptaskcheck waitformcpservers listagents " +
	"reportfindings structuredoutput endconversation deferredtoolplaceholder " +
	"read_bash stop_bash list_bash read_agent list_agents update_todo report_intent exit_plan_mode task_complete sql " +
	"fetch_copilot_cli_documentation write_todos update_topic enter_plan_mode complete_task get_internal_docs " +
	"list_background_processes read_background_output tracker_create_task tracker_update_task tracker_get_task " +
	"tracker_list_tasks tracker_add_dependency tracker_visualize update_plan " +
	"plan_enter plan_exit invalid opencode_models opencode_session_rename"

func isAction(name string) bool {
	return slices.Contains(withResource, name) || slices.Contains(withoutResource, name)
}

// policyOnly reports whether an action is one that only a policy statement can have.
func policyOnly(action string) bool {
	return action == rules.ProviderUse || action == rules.MCPUse || action == rules.SkillUse
}

// misspelt reports an action that no call has, where it is clear which was meant. Any other name may be a tool's.
func misspelt(r *rules.Rule) (Finding, bool) {
	meant := meantAction(r.Action)
	if meant == "" {
		return Finding{}, false
	}
	return at(r, Misspelt, fmt.Sprintf("no call has the action %q", r.Action), fmt.Sprintf("did you mean %q?", meant)), true
}

func meantAction(name string) string {
	if tool, _, hasSpecifier := strings.Cut(name, "("); hasSpecifier {
		return rules.Action(tool)
	}
	if tool, isClaudes := strings.CutPrefix(name, "mcp__"); isClaudes {
		if !strings.Contains(tool, "__") && !strings.HasSuffix(tool, "*") {
			return tool + "_*"
		}
		return strings.Replace(tool, "__", "_", 1)
	}
	if isAction(name) || strings.ContainsAny(name, "*?") {
		return ""
	}
	squeezed := strings.NewReplacer("_", "", " ", "").Replace(name)
	switch squeezed { // the hosts' own names for tools that have one of permhook's actions
	case "sh", "cmd", "command", "powershell", "monitor", "runshellcommand", "execcommand":
		return "shell"
	case "multiedit", "notebookedit", "writefile":
		return "edit"
	case "readfile", "notebookread":
		return "read"
	case "fetch":
		return "webfetch"
	case "agent":
		return "subagent"
	case "askuserquestion":
		return "question"
	case "externaldir", "externaldirectories":
		return "external_directory"
	}
	for _, known := range slices.Concat(withResource, withoutResource, []string{"bash", "task", "write", "patch"}) {
		if isSlipFor(squeezed, strings.ReplaceAll(known, "_", "")) {
			return rules.Action(known)
		}
	}
	return ""
}

// isSlipFor reports whether word is one slip of the fingers from known, or two from a long one that starts alike.
func isSlipFor(word, known string) bool {
	if word == "" || word[0] != known[0] {
		return false
	}
	if len(known) > 8 {
		return len(word) >= len(known)-2 && config.Nearest(word, []string{known}) != "" && word[:2] == known[:2] || oneSlip(word, known)
	}
	return oneSlip(word, known)
}

// oneSlip reports whether a and b differ by at most one letter added, dropped, replaced or swapped with the next.
func oneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
