// Package hook speaks the pre-tool hook protocols of coding agents, here called hosts.
//
// A hook process takes a payload from standard input with [Read], turns it into a [Call] with [Parse], decides, and
// writes out what [Call.Answer] returns. Hosts let a call through when its hook fails, so answer every error with a
// deny: the Call that comes with an error, and the zero Call, can both give one.
//
// After a call, [Call.Result] has its output. [Result.Rewrite] edits that, and [Call.Replace] or [Call.Withhold]
// answers.
//
// The package decides nothing, and uses neither files nor the clock. Shell lines are not parsed and symbolic links
// are not resolved. For the decision that permhook itself would take, use the package at the top of the module:
// [permhook.Load], then Judge.
//
// The API is stable. The requests that a tool gives follow its host, and may grow as the host changes.
package hook
