package catalog

import (
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/programs"
)

func describeOnBSD(line string) effects.Use {
	words := splitLine(line)
	return Table.DescribeOn(words[0].Text, words[1:], true)
}

// Each line has an effect in the BSD form that it lacks in the GNU form.
func TestBSDEffects(t *testing.T) {
	for _, c := range []struct{ line, effect string }{
		{"head a -n b", "read b"},
		{"uniq a -c", "edit -c"},
		{"touch a -r b", "edit b"},
		{"cp -S a b", "read a"},
		{"install -M l a b", "edit l"},
		{"mktemp -t p d/x.XXXX", "edit d//?"},
		{"sed 'w x' a -e p", "edit x"},
		{`sed -e ':l;a\' -e 'w x' a`, "edit x"},
		{"sed ':l;s/⏎w x⏎//' a", "edit x"},
		{"sed 'y/[/]/;a /;w x' a", "unknown"},
		{"sed '#" + strings.Repeat("x", 2047) + "w x' a", "unknown"},
		{"sed -l p a", "read a"},
		{"sed -i bak 'w x' a", "edit x"},
		{"sed -i -e s/a/b/ a", "edit a-e"},
		{`awk -e1 'BEGIN{system("x")}'`, "unknown"},
		{`awk -bF 'BEGIN{system("x")}' 1`, "unknown"},
		{"awk --field-separator 1 a", "unknown"},
		{"grep --context x a", "read a/**"},
		{"grep -r --include=*in* x d", "read d/**"},
		{"tar -tHf a", "read a"},
		{"tar -cf o -I a", "read ……/**"},
		{"tar -cf o @a", "read a"},
		{"tar -xf a --cd d", "edit d/?"},
		{"script -q /dev/null rm -rf a", "run rm -rf a"},
		{"script -p a", "read a"},
	} {
		has := func(use effects.Use) bool { return strings.Contains("; "+showEffects(use)+";", "; "+c.effect+";") }
		if use := describeOnBSD(c.line); !has(use) {
			t.Errorf("%.60s: %s lacks %s", c.line, showEffects(use), c.effect)
		}
		if has(describeLine(c.line)) {
			t.Errorf("%.60s: the GNU form has %s too", c.line, c.effect)
		}
	}
}

func TestBSDTrees(t *testing.T) {
	last := func(line string) effects.NamedFile {
		files := describeOnBSD(line).Files
		return files[len(files)-1]
	}
	for _, line := range [...]string{"cp -r a b", "tar -cLf o a"} {
		if !last(line).FollowLinks {
			t.Errorf("%s follows no links", line)
		}
	}
	if skipped := last("grep -r --exclude-dir=in/ x d").ExcludeDirs; skipped != nil {
		t.Errorf("a pattern with a slash skips %q", skipped)
	}
}

func TestBSDPresets(t *testing.T) {
	for _, line := range [...]string{"uniq a -c", "date 1432 -j", "date -d 1", "sed 'w x' a -e p", "awk -e1 2"} {
		if presetOf(describeLine(line)) != effects.ReadOnlyName || describeOnBSD(line).Presets != 0 {
			t.Errorf("%s must be read-only in its GNU form alone", line)
		}
	}
	if use := describeLine("nawk -e1 2"); use.Presets != 0 {
		t.Errorf("%s allows the GNU form of nawk", presetOf(use))
	}
	for _, group := range presetCases {
		for line := range strings.Lines(group.lines) {
			if programs.Find(bsdForms, splitLine(line)[0].Text) == nil {
				continue
			}
			if got := presetOf(describeOnBSD(line)); got != group.preset {
				t.Errorf("%s: got %q, want %q", strings.TrimSpace(line), got, group.preset)
			}
		}
	}
}

// The usual lines of either system gain no effect from being read in both forms.
func TestBSDAddsNothingToUsualLines(t *testing.T) {
	for _, line := range [...]string{
		"head -n 3 a", "rm -rf a", "cp -R a b", "grep -rn x --include=*.go d", "tar czf o.tgz d", "awk -F , -v a=b 1 f",
		"sed -i '' s/a/b/ f", "sed -i.bak -e s/a/b/ f", "sed -n ':a;N;$!ba;p' f", "date -j -f %s 1 +%F",
	} {
		if got, want := showEffects(describeOnBSD(line)), showEffects(describeLine(line)); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
	if got := showEffects(describeOnBSD("sed -i s/a/b/ main.go")); got != "read main.go; edit main.go" {
		t.Errorf("GNU's sed -i gives %s", got)
	}
}

func TestBSDFormsAreWellFormed(t *testing.T) {
	for _, form := range bsdForms {
		checkOptions(t, form.Names, &form, false)
		for name := range strings.FieldsSeq(form.Names) {
			if Table.Lookup(name).IsUnlisted() {
				t.Errorf("the table lacks %s", name)
			}
		}
	}
}
