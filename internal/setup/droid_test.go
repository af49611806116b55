package setup

import "testing"

func TestDroidRegistrationHidesNoOtherHook(t *testing.T) {
	const other = `{"PreToolUse": [{"hooks": [{"type": "command", "command": "other"}]}]}`
	for name, text := range map[string]string{
		"hooks.json": other, "hooks/hooks.json": other, "settings.json": `{"hooks": ` + other + "}",
	} {
		s := newSite(t)
		path := s.droidDir(User) + "/" + name
		put(t, path, text)
		applier(t)(s.Install(&droid, User))
		if hooks := s.readHost(&droid).hooks; len(hooks) != 1 || hooks[0].path != path || len(hooks[0].off) > 0 {
			t.Errorf("with a hook in %s, permhook is not registered beside it: %v", name, hooks)
		}
		applier(t)(s.Uninstall(&droid, User))
		if content, _ := read(path); content.Text != text {
			t.Errorf("%s became %s", name, content.Text)
		}
	}
}
