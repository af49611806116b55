package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"permhook/internal/tools/recorded"
)

// timeRecorded times each recorded command in the checkout, and prints the median, the 99th percentile and the
// commands above it.
func timeRecorded(o options, floor *subject, binary string) error {
	records, readErr := recorded.Read(o.commands)
	checkout, err := filepath.Abs(o.checkout)
	if err := cmp.Or(readErr, err); err != nil {
		return err
	}
	own, err := prepareRecorded(records, binary, checkout)
	if err != nil {
		return err
	}
	var others []*subject
	if o.against != "" {
		copied := floor.home + "/other"
		copyErr := tool("cp", o.against, copied)
		if others, err = prepareRecorded(records, copied, checkout); cmp.Or(copyErr, err) != nil {
			return cmp.Or(copyErr, err)
		}
	}
	const commandsPerEmptyProgram = 10
	floors := make([]*subject, len(records)/commandsPerEmptyProgram+1)
	for i := range floors {
		copied := *floor
		floors[i] = &copied
	}
	if err := timeAll(slices.Concat(floors, own, others), cmp.Or(o.rounds, 3)); err != nil {
		return err
	}
	return reportRecorded(pool(floors), own, others)
}

// prepareRecorded returns a subject for each record. They share a home beside the binary, which holds the starter.
func prepareRecorded(records []recorded.Record, binary, checkout string) ([]*subject, error) {
	const format = `{"session_id":"s%d-%d","prompt_id":"p","tool_use_id":"t","cwd":%q,"permission_mode":"default",` +
		`"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":%s}}`
	home := binary + "-home"
	all := make([]*subject, len(records))
	for i, r := range records {
		command := r.Command
		if r.Dir != "/" {
			command = strings.ReplaceAll(command, r.Dir, checkout)
		}
		quoted, _ := json.Marshal(command) // a string always has an encoding
		all[i] = &subject{
			name: r.Command, binary: binary, home: home, project: checkout, mayDeny: true,
			payload: func(round int) []byte { return fmt.Appendf(nil, format, i, round, checkout, quoted) },
		}
	}
	return all, cmp.Or(os.Mkdir(home, 0o700), scenario{starter: true}.writeConfig(home, binary))
}

// pool returns a subject whose times are the medians of some subjects.
func pool(subjects []*subject) *subject {
	var all subject
	for _, s := range subjects {
		all.times, all.cpuTimes = append(all.times, median(s.times)), append(all.cpuTimes, median(s.cpuTimes))
	}
	return &all
}

func reportRecorded(floor *subject, own, others []*subject) error {
	fmt.Printf("%d commands. The empty program takes %.2f ms.\n\n", len(own), median(floor.times).Seconds()*1e3)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	row := func(took, cpu time.Duration, name string) {
		fmt.Fprintf(table, "%s\t%s\t%s\n", ratio(took, floor.times), ratio(cpu, floor.cpuTimes), name)
	}
	summarize := func(all *subject, mark string) {
		row(median(all.times), median(all.cpuTimes), "median"+mark)
		row(percentile(all.times, 99), percentile(all.cpuTimes, 99), "99th percentile"+mark)
	}
	fmt.Fprintln(table, "Time\tCPU time\tCommand")
	summarize(pool(own), "")
	if others != nil {
		summarize(pool(others), otherMark)
	}
	slices.SortFunc(own, func(a, b *subject) int { return cmp.Compare(median(b.times), median(a.times)) })
	for _, s := range own[:len(own)/100+1] {
		row(median(s.times), median(s.cpuTimes), fmt.Sprintf("%.100q", s.name))
	}
	return table.Flush()
}
