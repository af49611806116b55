package policy

import (
	"slices"
	"strings"
	"testing"

	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/need"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/rules"
)

// A path without a sign is never tried against the presets, so a pattern of a new form must not go without one.
func TestEveryProtectedFileShowsASign(t *testing.T) {
	need.Unix(t, "no command is confined there")
	machine := places.Machine{Home: t.TempDir(), Getenv: func(string) string { return "" }}
	e := engine.Load(engine.Options{Machine: machine, Store: state.Open(machine)}, machine.Home, machine.Home)
	signs := placeFinder{e}.protectedSigns()
	example := strings.NewReplacer("~", e.Config.Home, "**/", "/a/", "*", "b", "?", "c")
	for _, kind := range slices.Concat(config.SecretFiles(), config.RunLaterFiles()) {
		for _, text := range slices.Concat(kind.Names, kind.Paths) {
			if name := example.Replace(text); !signs.showIn(name) || strings.ContainsAny(text, `[{\`) {
				t.Errorf("%s shows no sign of %s", name, text)
			}
		}
	}
	if signs.showIn("/srv/project/src/main.go") {
		t.Error("an ordinary file shows a sign, so the signs save no time")
	}
}

// The base's rules on secrets are told from its other rules by their shape, so a new one must not be taken for one.
func TestTheBaseProtectsOnlyEnvFiles(t *testing.T) {
	for _, agent := range []string{"build", "plan", "general", "explore"} {
		for _, rule := range rules.Builtin(agent, rules.Ask, true) {
			if rule.Effect.Restricts() && protectsSecrets(&rule) != strings.HasPrefix(rule.Resource, "*.env") {
				t.Errorf("%s: protectsSecrets(%s) is %v", agent, rule.String(), protectsSecrets(&rule))
			}
		}
	}
}
