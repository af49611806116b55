package catalog

import (
	"sort"
	"strings"

	"permhook/internal/effects"
)

// Forms lists, as wildcards, the commands that a preset vouches for. Each stands for its harmless forms only.
func Forms(preset effects.Presets) []string {
	forms := hookForms(preset)
	for _, family := range table {
		forms = appendForms(forms, family, "", preset)
	}
	sort.Strings(forms)
	return forms
}

// hookForms lists the forms that only a hook knows of.
func hookForms(preset effects.Presets) []string {
	switch preset {
	case effects.ReadOnly:
		return []string{"sh -n *", "bash -n *", "bash --version", "python --version", "git config get *", "git config list *"}
	case effects.Dev:
		return []string{"node --test *", "python -m *", "rustc --version", "curl http://localhost*"}
	case effects.CloudRead:
		return []string{
			"aws * describe-* *", "aws * list-* *", "aws s3 ls *", "aws sts get-caller-identity *",
			"gcloud * list *", "gcloud * describe *", "az * list *", "az * show *",
		}
	case effects.FileEdits:
		return []string{"sed -i *", "tee *"}
	case effects.GitLocal:
		return []string{"git checkout *"}
	}
	return nil
}

func appendForms(forms []string, entries []program, prefix string, preset effects.Presets) []string {
	for i := range entries {
		p := &entries[i]
		name := prefix + p.name()
		switch {
		case preset == 0:
		case p.preset == preset && p.operands == "" && p.subs != nil:
			forms = append(forms, name)
		case p.preset == preset && prefix == "":
			for alias := range strings.FieldsSeq(p.names) {
				forms = append(forms, alias+" *")
			}
		case p.preset == preset:
			forms = append(forms, name+" *")
		default:
			forms = appendOptionForms(forms, p, name, preset)
		}
		forms = appendForms(forms, p.subs, name+" ", preset)
	}
	return forms
}

// appendOptionForms appends the forms in which a program comes under a preset that is not its own.
func appendOptionForms(forms []string, p *program, name string, preset effects.Presets) []string {
	if preset == effects.ReadOnly && p.traits&inspects != 0 {
		return append(forms, name+" *")
	}
	if preset == effects.ReadOnly && p.traits&listsIfBare != 0 {
		forms = append(forms, name)
	}
	for item := range strings.FieldsSeq(p.options) {
		spec := parseOptionSpec(item)
		form := name + " " + spec.names[strings.LastIndexByte(spec.names, ',')+1:]
		switch {
		case preset == effects.ReadOnly && spec.tags.has(tagLooks), preset == effects.GitLocal && spec.tags.has(tagLocal):
			forms = append(forms, form+" *")
		case preset == effects.ReadOnly && spec.tags.has(tagAlone):
			forms = append(forms, form)
		}
	}
	return forms
}
