package loss_test

import "testing"

func TestWhatAScriptLoses(t *testing.T) {
	s := newProject(t)
	s.Write("a.sh", `cd "$(dirname "$0")"
case $1 in
  notes) rm -r notes ;;
  restore) git restore src/changed ;;
  write) echo >src/changed ;;
  computed) rm -rf "$OUT" ;;
esac`)
	for argument, want := range map[string]string{
		"notes": "notes/a", "restore": "src/changed", "write": "src/changed", "test": "", "computed": "…",
	} {
		lost := &judge(s, "bash a.sh "+argument).Loss
		if got := summary(s, lost); got != want {
			t.Errorf("%s: got %q, want %q", argument, got, want)
		}
		for _, part := range lost.Parts {
			if part.Unknown != "" && argument != "computed" {
				t.Errorf("%s: a branch that does not run makes the loss unknown", argument)
			}
		}
	}
}
