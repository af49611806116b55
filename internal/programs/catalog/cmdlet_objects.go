package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// IsNameOrSize reports whether a property holds an object's name or size, and so none of a secret in it.
func IsNameOrSize(property effects.Word) bool {
	return wordlist.Among(strings.ToLower(property.Text), "name length count linenumber filename")
}

// selectObject shows no value of a variable or a line if it keeps only names and sizes.
func selectObject(c *command) {
	properties := c.Values("-Property -ExpandProperty -GroupBy")
	showsMore := func(property effects.Word) bool { return !IsNameOrSize(property) }
	if c.Has("-Property -ExpandProperty") && !slices.ContainsFunc(properties, showsMore) && !c.Doubtful() {
		c.Prints = effects.AnyOutput
	}
}

// whereObject notes the names that it keeps in a form such as Where-Object Name -like '*PATH'. The property $_ is
// the object itself, as in { $_ -like 'PATH=*' }.
func whereObject(c *command) {
	property, value := c.LastValue("-FilterScript -Property", ""), c.LastValue("-Value", "")
	operator := slices.IndexFunc(c.Given, func(g given) bool { return g.Is("-EQ -CEQ -Like -CLike -Match -CMatch") })
	isByName := wordlist.Among(strings.ToLower(property.Text), "name key $_")
	if operator < 0 || len(c.Given) != 3 || !value.Known() || !isByName {
		return
	}
	if c.Given[operator].Is("-Match -CMatch") {
		c.Selects = []string{value.Text}
	} else {
		c.Selects = []string{strings.Trim(value.Text, "*")}
	}
}

// measureObject prints only counts, unless it works on the values themselves.
func measureObject(c *command) {
	if c.HasOnly("-InputObject -Line -Word -Character -IgnoreWhiteSpace -ErrorAction") {
		c.Prints, c.Facts = effects.AnyOutput, c.Facts|effects.Measures
	}
}

// looksUpNames covers a cmdlet that reads a script or loads a module if it is given a path in place of a name.
func looksUpNames(c *command) {
	mayBePath := func(name effects.Word) bool {
		return strings.ContainsAny(name.Text, `/\`) || strings.Contains(strings.ToLower(name.Text), ".ps") || !name.Known()
	}
	if slices.ContainsFunc(c.Values("-Name -Module -FullyQualifiedModule"), mayBePath) {
		c.WithdrawPresets()
	}
}
