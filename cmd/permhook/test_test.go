package main

import (
	"errors"
	"testing"

	"permhook/internal/engine"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

func TestSavedApprovalIsListedButDecidesNoTest(t *testing.T) {
	const text = `{"permission": {"bash": "ask"},
		"tests": [{"action": "shell", "resource": "git push", "expect": "ask"}]}`
	dir := testdisk.Dir(t)
	machine := places.Machine{Home: dir, System: dir, Getenv: func(string) string { return "" }}
	store := state.Open(machine)
	t.Setenv(system.HomeVariable, system.Native(dir))
	saved, err := store.Save(dir, []state.Grant{{Action: "shell", Resource: "git push *"}})
	if err = errors.Join(err, system.WriteFile(dir+"/.permhook.jsonc", []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	e := engine.Load(engine.Options{Machine: machine, Store: store}, dir, dir)

	listed := listRules(e, "build", true).Approvals
	if len(listed) != 1 || listed[0].Source != "approval "+saved[0].ID {
		t.Errorf("listed %+v", listed)
	}
	var run testRun
	if err := run.add(e, e.Config.Files[0]); err != nil || run.Passed != 1 {
		t.Errorf("got %+v, %v", run, err)
	}
}
