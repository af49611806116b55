package follow

import (
	"permhook/internal/effects"
)

// reachOf returns the reach of the commands that a program starts in a scope.
func reachOf(scope effects.Scope) effects.Reach {
	switch scope {
	case effects.Launched:
		return effects.Inside
	case effects.Remote:
		return effects.Elsewhere
	default:
		return effects.InLine
	}
}

// within follows something in a scope of its own, and gives what it finds a reach, or the present one if that is
// weaker.
//
// What is not in the line itself only tightens an outcome. So it has an allowance of work apart from the line's,
// and a limit that it meets makes an unknown command, not an error.
func (w *Walk) within(reach effects.Reach, follow func()) {
	defer w.restore(w.enter())
	leavesLine := w.reach == effects.InLine && reach != effects.InLine
	w.reach = max(w.reach, reach)
	w.Remote = w.Remote || reach == effects.Elsewhere
	if leavesLine {
		w.onInnerAllowance(follow)
	} else {
		follow()
	}
}

// onInnerAllowance follows something with the work that all the insides of the line's commands share.
func (w *Walk) onInnerAllowance(follow func()) {
	if w.Err != nil {
		return
	}
	ofLine, strayEdit := w.spending, w.line.StrayEdit
	w.spending = w.spentInside
	follow()
	if err := w.Err; err != nil {
		w.Err = nil
		w.Unknown(err.Error())
	}
	w.spentInside, w.spending = w.spending, ofLine
	w.line.StrayEdit = strayEdit
}
