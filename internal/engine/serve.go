package engine

import "permhook/hook"

// Serve decides a call that a host is waiting on.
func Serve(o Options, call *hook.Call) hook.Decision {
	d := Load(o, call.StartDir, call.Dir).Judge(call)
	return hook.Decision{Effect: d.Effect, Reason: d.Reason(), Notice: d.Notice()}
}
