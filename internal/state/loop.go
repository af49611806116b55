package state

import "strings"

// Agents are spread over 256 files by their keys, and each file is a ring of the latest calls. So the counts take
// constant room and time, however many sessions there have been, and need no clearing.
const (
	ringLines = 32
	ringSize  = 4096 // holds ringLines records
)

// Repeats notes that an agent makes a call, and returns how many times in a row it has now made it, or 1 if that
// cannot be known. The delivery is the host's id for the call, if it has one: a call that is delivered again keeps
// the count it had.
func (s *Store) Repeats(agent, call Key, delivery string) int {
	this := lap{agent: agent.short(), call: call.short(), count: 1}
	if delivery != "" {
		this.delivery = KeyOf(delivery).short()
	}
	err := s.overwrite(s.path(loopCounts, agent[:2]), ringSize, func(ring string) (string, error) {
		if this.follow(ring) {
			return ring, nil
		}
		return lastLines(ring, ringLines-1) + this.line(), nil
	})
	if err != nil {
		return 1
	}
	return int(this.count)
}

// A lap is one call in a ring.
type lap struct {
	agent, call, delivery string
	count                 int64
}

func (l *lap) line() string {
	return newRecord().str("agent", l.agent).str("call", l.call).str("delivery", l.delivery).number("count", l.count).line()
}

// follow sets the count from the agent's earlier laps, and reports whether the ring already has this delivery.
func (l *lap) follow(ring string) (seen bool) {
	latest := ""
	agent, delivery := `"agent":"`+l.agent, `"delivery":"`+l.delivery
	for line := range strings.Lines(ring) {
		if !strings.Contains(line, agent) {
			continue
		}
		if l.delivery != "" && strings.Contains(line, delivery) {
			l.count = max(1, l.countIn(line))
			return true
		}
		latest = line
	}
	l.count = l.countIn(latest) + 1
	return false
}

// countIn returns the count on a line of the ring if the line is of the same call, and otherwise 0.
func (l *lap) countIn(line string) int64 {
	if record := firstRecord(line); record.Get("call").Str == l.call {
		return max(0, record.Get("count").Int())
	}
	return 0
}

// lastLines returns the last whole lines of text: at most n, and few enough to leave room in a ring for one more.
func lastLines(text string, n int) string {
	text = text[:strings.LastIndexByte(text, '\n')+1]
	for strings.Count(text, "\n") > n || len(text) > ringSize/ringLines*n {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}
