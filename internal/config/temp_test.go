package config

import (
	"slices"
	"strings"
	"testing"

	"permhook/internal/names"
	"permhook/internal/need"
	"permhook/rules"
)

// The preset lists its directories as static rules, so this test keeps them in step with package names.
func TestTempPresetCoversTheTemporaryDirectories(t *testing.T) {
	need.Unix(t, "it has no /tmp or /var/tmp")
	for _, rule := range temp {
		dir := strings.ReplaceAll(strings.TrimSuffix(rule.Resource, "/*"), "*", "a/b")
		if !names.IsTempDir(dir) {
			t.Errorf("the preset allows %s, which is not a temporary directory", rule.Resource)
		}
	}
	for _, dir := range names.TempPlaces() {
		if strings.HasPrefix(dir, "$") || dir == "/dev/shm" { // running programs keep their shared memory there
			continue
		}
		for _, action := range []string{rules.ExternalDirectory, rules.Read, rules.Edit} {
			covers := func(r rules.Rule) bool { return r.Action == action && r.Resource == dir+"/*" }
			if !slices.ContainsFunc(temp, covers) {
				t.Errorf("the preset lacks %s in %s", action, dir)
			}
		}
	}
}
