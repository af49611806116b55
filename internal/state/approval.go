package state

import (
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// An Approval is a grant that a person has saved for one project.
type Approval struct {
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Project string    `json:"project"`
	Grant
	Duration
	// File and Line say where it is stored.
	File string `json:"file"`
	Line int    `json:"line"`
}

// A Duration says when an approval ends. With the zero value it holds until it is revoked.
type Duration struct {
	// Until, if set, is the first instant at which it no longer holds.
	Until time.Time `json:"until,omitzero"`
	// SessionKey, if set, stands for the one host session in which it holds, and Session names that for a person.
	SessionKey Key    `json:"-"`
	Session    string `json:"session,omitempty"`
}

// Ends reports whether the approval ends by itself.
func (d Duration) Ends() bool { return d.SessionKey != "" || !d.Until.IsZero() }

// HoldsIn reports whether the approval is for every host session, or for this one.
func (d Duration) HoldsIn(session Key) bool { return d.SessionKey == "" || d.SessionKey == session }

// Terms says what narrows the approval besides its action and resource. It is empty if nothing does.
func (a Approval) Terms() string {
	var terms []string
	if a.Limits != nil {
		terms = a.Limits.terms()
	}
	if a.SessionKey != "" {
		terms = append(terms, "for the session "+a.Session)
	}
	if !a.Until.IsZero() {
		terms = append(terms, "until "+a.Until.Local().Format(time.DateTime))
	}
	return strings.Join(terms, "; ")
}

// isOver reports whether the approval has ended. No host says when a session does, so those are kept for long.
func (a Approval) isOver(now time.Time) bool {
	const clockDrift = time.Minute
	if a.SessionKey != "" && now.Sub(a.Time) > sessionLife {
		return true
	}
	if a.Until.IsZero() {
		return false
	}
	clockWasSetBack := now.Before(a.Time.Add(-clockDrift))
	return clockWasSetBack || !now.Before(a.Until)
}

// folder returns where the approval is stored. One with limits or an end is checked against its id when it is read.
func (a Approval) folder() folder {
	if a.Limits != nil || a.Ends() {
		return limitedApprovals
	}
	return plainApprovals
}

// newID depends on all but the times, so that approving the same again renews an approval.
func (a Approval) newID() string {
	parts := []string{a.Project, a.Action, a.Resource, strconv.FormatBool(a.Exact)}
	if a.folder() == limitedApprovals {
		parts = append(parts, objectText(a.Grant), string(a.SessionKey), strconv.FormatBool(a.Until.IsZero()))
	}
	return string(KeyOf(parts...)[:idLength])
}

func (a Approval) line() string {
	record := newRecord().str("id", a.ID).time("time", a.Time).str("project", a.Project)
	a.encode(record)
	if !a.Until.IsZero() {
		record.time("until", a.Until)
	}
	return record.str("session_key", string(a.SessionKey)).str("session", a.Session).line()
}

// decodeApproval reports whether a record holds an approval.
func decodeApproval(r gjson.Result, in folder) (Approval, bool) {
	a := Approval{
		ID: r.Get("id").Str, Time: r.Get("time").Time(), Project: r.Get("project").Str, Grant: decodeGrant(r),
		Duration: Duration{
			Until: r.Get("until").Time(), SessionKey: Key(r.Get("session_key").Str), Session: r.Get("session").Str,
		},
	}
	if a.Action == "" || a.Resource == "" {
		return a, false
	}
	if in == plainApprovals {
		return a, true
	}
	// A limit that is damaged, removed or not understood would be a limit lost. Such a record no longer fits its id,
	// or has other fields than would be written for it.
	return a, a.folder() == in && a.ID == a.newID() && sameFields(gjson.Parse(a.line()), r)
}
