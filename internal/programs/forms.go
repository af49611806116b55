package programs

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
)

// Forms lists, as wildcards, the commands that a preset covers. Each stands for its harmless forms only.
func (t *Table) Forms(preset effects.Presets) []string {
	var forms []string
	for _, family := range t.Families {
		forms = appendForms(forms, family, "", preset)
	}
	for _, family := range t.Cmdlets {
		for i := range family {
			if preset != 0 && family[i].Preset == preset {
				forms = append(forms, family[i].Name()+" *")
			}
		}
	}
	slices.Sort(forms)
	return forms
}

func appendForms(forms []string, entries []Entry, prefix string, preset effects.Presets) []string {
	for i := range entries {
		p := &entries[i]
		name := prefix + p.Name()
		switch {
		case preset == 0:
		case p.Preset == preset && p.Operands == "" && p.Subs != nil:
			forms = append(forms, name)
		case p.Preset == preset && prefix == "":
			for alias := range strings.FieldsSeq(p.Names) {
				forms = append(forms, alias+" *")
			}
		case p.Preset == preset:
			forms = append(forms, name+" *")
		default:
			forms = appendOptionForms(forms, p, name, preset)
		}
		for _, form := range p.Extra().Forms {
			if form.Preset == preset {
				forms = append(forms, name+" "+form.Arguments)
			}
		}
		forms = appendForms(forms, p.Subs, name+" ", preset)
	}
	return forms
}

// appendOptionForms appends the forms in which a program comes under a preset that is not its own.
func appendOptionForms(forms []string, p *Entry, name string, preset effects.Presets) []string {
	if preset == effects.ReadOnly && p.Traits&trait.Inspects != 0 {
		return append(forms, name+" *")
	}
	if preset == effects.ReadOnly && p.Traits&trait.ListsIfBare != 0 {
		forms = append(forms, name)
	}
	for _, spec := range p.OptionSpecs() {
		form := name + " " + spec.Names[strings.LastIndexByte(spec.Names, ',')+1:]
		switch {
		case preset == effects.ReadOnly && spec.Tags.Has(tag.ReadOnly),
			preset == effects.GitLocal && spec.Tags.Has(tag.GitLocal):
			forms = append(forms, form+" *")
		case preset == effects.ReadOnly && spec.Tags.Has(tag.Alone):
			forms = append(forms, form)
		}
	}
	return forms
}
