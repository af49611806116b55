package bash_test

import (
	"testing"

	"permhook/internal/bash"
	"permhook/internal/effects"
	"permhook/internal/programs"
)

// expectUnknown checks whether each of some lines has an unknown command.
func (s *scratch) expectUnknown(want bool, texts ...string) {
	s.Helper()
	for _, text := range texts {
		line, err := s.walk(text)
		s.must(err)
		if hasUnknown(line) != want {
			s.Errorf("%q: an unknown command is wanted: %v; got %q", text, want, runs(line))
		}
	}
}

func TestChoiceOfShell(t *testing.T) {
	const oddToZsh, oddToOldBash = "p $x:l", "p $(case a in a) q;; esac)"
	claude, mac := bash.Host{ClaudeCode: true}, bash.Host{MacOS: true}
	claudeOnMac := bash.Host{ClaudeCode: true, MacOS: true}
	s := newScratch(t)
	for _, c := range []struct {
		host            bash.Host
		shell, override string
		zsh, oldBash    bool
	}{
		{host: bash.Host{}, shell: "/usr/bin/zsh-5.9", zsh: true},
		{host: bash.Host{}, shell: "/bin/zsh", override: "/bin/bash", zsh: true},
		{host: bash.Host{}, shell: "/bin/bash", override: "/bin/zsh"},
		{host: claude, shell: "/bin/bash", override: "/bin/zsh", zsh: true},
		{host: claude, shell: "/bin/zsh", override: "/bin/bash"},
		{host: claude, shell: "/bin/zsh", override: "/bin/fish", zsh: true},
		{host: claude, shell: "/usr/bin/fish", zsh: true},
		{host: mac, shell: "/bin/zsh", zsh: true, oldBash: true},
		{host: mac, shell: "/opt/homebrew/bin/bash", oldBash: true},
		{host: mac, zsh: true, oldBash: true},
		{host: claudeOnMac, shell: "/bin/zsh", zsh: true},
		{host: claudeOnMac, shell: "/bin/bash", oldBash: true},
		{host: claudeOnMac, shell: "/opt/homebrew/bin/bash"},
	} {
		if programs.BSDSystem && !c.host.MacOS {
			continue
		}
		s.host, s.env = c.host, map[string]string{"SHELL": c.shell, "CLAUDE_CODE_SHELL": c.override}
		t.Logf("%+v", c)
		s.expectUnknown(c.zsh, oddToZsh)
		s.expectUnknown(c.oldBash, oddToOldBash)
	}
}

func TestDash(t *testing.T) {
	s := newScratch(t)
	s.check([]example{
		{"sh -c 'p {a,b}'", "p a b; p {a,b}"},
		{"sh -c 'p &>n q'", "p q; p; q"},
		{`sh -c 'p "&>" {a,b} &>>n'`, "p &> a b; p &> {a,b}"},
		{"sh -c 'p a=~ ~+'", "p a=~ .; p a=~ ~+"},
		{"sh -c 'p [^a]'", "p b d l; p [^a] …+; p …+"},
		{"sh -c 'p $RANDOM'", "p …; p …+"},
		{`sh -c "p \"\${y:-'}\"; q \"'}\""`, "p …; ?"},
	}, runs)
	s.check([]example{
		{"sh -c 'pushd d; touch n'", "d/n; n"},
		{"sh -c 'chdir d; touch n'", "n; d/n"},
		{`sh -c 'p >*.t; x="n m"; p >$x'`, "a.t; b.t; n; m; *.t; n m"},
	}, accessed(effects.Edit))
}

func TestBraceInAnOperand(t *testing.T) {
	newScratch(t).check([]example{{"x=a; p ${x:-{b}{1,2}} ${x}{1,2}", "p …+ a1 a2"}}, runs)
}

func TestNumbersThatMayBeMissing(t *testing.T) {
	newScratch(t).check([]example{
		{"p $! ${PIPESTATUS[1]} $?", "p …+ …+ …"},
		{`n=$(wc -l <a); p -a $n -b "$n" -c $((n)) -d $? -e $n a`, "wc -l; p -a …+ -b … -c … -d … -e … a"},
		{"p | q; [ ${PIPESTATUS[0]} -eq 0 ]", "p; q"},
	}, runs)
}

func TestVariableInFrontOfEval(t *testing.T) {
	newScratch(t).check([]example{
		{`x=b eval 'bash -c "p \$x"'`, `x=b eval [bash -c "p \$x"]; x=b p b`},
		{`sh -c 'x=b eval "bash -c \"p \\\$x\""'`, `x=b eval [bash -c "p \$x"]; x=b p …+`},
	}, runs)
}

func TestTrapThatMakesAFile(t *testing.T) {
	s := newScratch(t)
	s.expectUnknown(true, `sh -c 'trap ": >n.t" EXIT'; p *.t`, "(trap 'cp a n.t' EXIT); p *.t", "trap '>n.t' INT; p *.t")
	s.expectUnknown(false, "trap '>n.t' EXIT; p *.t", "(trap 'rm -f n' EXIT INT); p *.t", "(trap '>n' EXIT); p a")
}
