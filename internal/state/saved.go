package state

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// A Grant is a narrow allow rule.
type Grant struct {
	Action string `json:"action"`
	// Resource is a wildcard as in a rule, or with Exact a literal text in which * and ? are themselves.
	// A path is absolute.
	Resource string `json:"resource"`
	Exact    bool   `json:"exact,omitempty"`
}

func (g Grant) encode(o *object) {
	o.str("action", g.Action).str("resource", g.Resource).flag("exact", g.Exact)
}

func decodeGrant(r gjson.Result) Grant {
	return Grant{Action: r.Get("action").Str, Resource: r.Get("resource").Str, Exact: r.Get("exact").Bool()}
}

// An Approval is a grant that a person has saved for one project.
type Approval struct {
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Project string    `json:"project"`
	Grant
	// File and Line say where it is stored.
	File string `json:"file"`
	Line int    `json:"line"`
}

// Saved returns the approvals of the project with this root, oldest first.
func (s *Store) Saved(project string) []Approval {
	path := s.savedPath(project)
	return decodeApprovals(path, readOrEmpty(path))
}

// AllSaved returns the approvals of every project, by project and then oldest first.
func (s *Store) AllSaved() []Approval {
	var all []Approval
	for _, path := range s.files(savedRules) {
		all = append(all, decodeApprovals(path, readOrEmpty(path))...)
	}
	sort.SliceStable(all, func(i, j int) bool { return all[i].Project < all[j].Project })
	return all
}

// Save adds those of the grants that the project lacks, and returns the approval for each grant.
func (s *Store) Save(project string, grants []Grant) ([]Approval, error) {
	path := s.savedPath(project)
	var saved []Approval
	err := s.replace(path, func(text string) string {
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		for _, grant := range grants {
			id := string(KeyOf(project, grant.Action, grant.Resource, strconv.FormatBool(grant.Exact))[:idLength])
			if !slices.ContainsFunc(decodeApprovals(path, text), func(a Approval) bool { return a.Grant == grant }) {
				record := newRecord().str("id", id).time(s.now()).str("project", project)
				grant.encode(record)
				text += record.line()
			}
		}
		saved = slices.DeleteFunc(decodeApprovals(path, text), func(a Approval) bool {
			return !slices.Contains(grants, a.Grant)
		})
		return text
	})
	if err != nil {
		return nil, err
	}
	return saved, nil
}

// Revoke removes a saved approval.
func (s *Store) Revoke(a Approval) error {
	return s.replace(a.File, func(old string) string {
		kept := slices.DeleteFunc(slices.Collect(strings.Lines(old)), func(line string) bool {
			return decodeGrant(parseLine(line)) == a.Grant
		})
		return strings.Join(kept, "")
	})
}

func (s *Store) savedPath(project string) string { return s.path(savedRules, KeyOf(project)) }

func decodeApprovals(path, text string) []Approval {
	var approvals []Approval
	for line, r := range records(text) {
		if grant := decodeGrant(r); grant.Action != "" && grant.Resource != "" {
			approvals = append(approvals, Approval{
				ID: r.Get("id").Str, Time: r.Get("time").Time(), Project: r.Get("project").Str,
				Grant: grant, File: path, Line: line,
			})
		}
	}
	return approvals
}
