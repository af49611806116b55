package state

import (
	"slices"
	"strconv"
	"strings"

	"permhook/internal/system"
)

// Saved returns the approvals of the project with this root that have not ended, oldest first.
func (s *Store) Saved(project string) []Approval {
	var saved []Approval
	for _, in := range []folder{plainApprovals, limitedApprovals} {
		saved = append(saved, s.readApprovals(s.path(in, KeyOf(project)), in)...)
	}
	slices.SortStableFunc(saved, func(a, b Approval) int { return a.Time.Compare(b.Time) })
	return saved
}

// AllSaved returns the approvals of every project, by project and then oldest first.
func (s *Store) AllSaved() []Approval {
	var all []Approval
	for _, in := range []folder{plainApprovals, limitedApprovals} {
		for _, path := range s.files(in) {
			all = append(all, s.readApprovals(path, in)...)
		}
	}
	slices.SortStableFunc(all, func(a, b Approval) int { return a.Time.Compare(b.Time) })
	slices.SortStableFunc(all, func(a, b Approval) int { return strings.Compare(a.Project, b.Project) })
	return all
}

// UnreadApprovals returns the place, as FILE:LINE, of each line among the saved approvals that was not read whole.
func (s *Store) UnreadApprovals() []string {
	var places []string
	for _, in := range []folder{plainApprovals, limitedApprovals} {
		for _, path := range s.files(in) {
			for i, line := range strings.Split(readOrEmpty(path), "\n") {
				if !isReadWhole(line, in) {
					places = append(places, system.Native(path)+":"+strconv.Itoa(i+1))
				}
			}
		}
	}
	return places
}

// isReadWhole reports whether a line is blank, or holds one approval and no other record.
func isReadWhole(line string, in folder) bool {
	if strings.TrimSpace(line) == "" {
		return true
	}
	record := parseLine(line)
	_, ok := decodeApproval(record, in)
	return ok && isCurrent(record) && strings.Count(line, recordStart) <= 1
}

// HoldsApprovalAt reports whether a rule's source, FILE:LINE, is among the files of saved approvals.
func (s *Store) HoldsApprovalAt(source string) bool {
	source = system.Inner(source)
	return strings.HasPrefix(source, s.folder(plainApprovals)+"/") ||
		strings.HasPrefix(source, s.folder(limitedApprovals)+"/")
}

func (s *Store) readApprovals(path string, in folder) []Approval {
	var approvals []Approval
	for line, record := range records(readOrEmpty(path)) {
		if a, ok := decodeApproval(record, in); ok && !a.isOver(s.now()) {
			a.File, a.Line = system.Native(path), line
			approvals = append(approvals, a)
		}
	}
	return approvals
}

// Save adds those of the grants that the project lacks, for good. It returns the approval for each grant.
func (s *Store) Save(project string, grants []Grant) ([]Approval, error) {
	return s.SaveFor(project, grants, Duration{})
}

// SaveFor is [Store.Save] for approvals that may end.
func (s *Store) SaveFor(project string, grants []Grant, duration Duration) ([]Approval, error) {
	var ids []string
	err := s.locked(func() error {
		for _, grant := range grants {
			a := Approval{Time: s.now(), Project: project, Grant: grant, Duration: duration}
			a.ID = a.newID()
			ids = append(ids, a.ID)
			if err := rewrite(s.path(a.folder(), KeyOf(project)), a.addedTo); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(s.Saved(project), func(a Approval) bool { return !slices.Contains(ids, a.ID) }), nil
}

// addedTo returns the text of a file with the approval in it. One that ends takes the place of its earlier self.
func (a Approval) addedTo(text string) string {
	others := withoutApprovals(text, a.folder(), a.sameAs)
	if others != text && !a.Ends() {
		return text
	}
	if others != "" && !strings.HasSuffix(others, "\n") {
		others += "\n"
	}
	return others + a.line()
}

func (a Approval) sameAs(other Approval) bool { return a.ID == other.ID && a.Equal(other.Grant) }

// Revoke removes a saved approval.
func (s *Store) Revoke(a Approval) error {
	file := system.Inner(a.File)
	return s.replace(file, func(old string) string { return withoutApprovals(old, a.folder(), a.sameAs) })
}

// PruneApprovals removes the approvals that have ended. They grant nothing, so a failure does no harm.
func (s *Store) PruneApprovals() {
	withoutEnded := func(text string) string {
		return withoutApprovals(text, limitedApprovals, func(a Approval) bool { return a.isOver(s.now()) })
	}
	for _, path := range s.files(limitedApprovals) {
		if text := readOrEmpty(path); withoutEnded(text) != text {
			_ = s.replace(path, withoutEnded)
		}
	}
}

// withoutApprovals returns the text of a file less some of its approvals. Lines that hold none stay.
func withoutApprovals(text string, in folder, unwanted func(Approval) bool) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if a, ok := decodeApproval(parseLine(line), in); !ok || !unwanted(a) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
