package main

import "strings"

// printBashCompletion needs no bash-completion package, and works in the Bash 3.2 of macOS.
func printBashCompletion(all []completion) {
	var names []string
	for _, c := range all {
		names = append(names, c.name)
	}
	printf(`_permhook() {
	local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words= paths= reply
	[[ $word == = ]] && word=
	[[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}
	case $COMP_CWORD,${COMP_WORDS[1]},$previous,$word in
	1,*,*,-*) words='--help --version' ;;
	1,*) words='%s' ;;
`, strings.Join(names, " "))
	for _, c := range all {
		var flags []string
		for _, f := range c.flags {
			flags = append(flags, "--"+f.name)
			if f.placeholder != "" {
				printf("\t*,%s,--%s,*) %s ;;\n", c.name, f.name, f.values.forBash())
			}
		}
		printf("\t*,%s,*,-*) words='%s' ;;\n", c.name, strings.Join(flags, " "))
		printf("\t*,%s,*) %s ;;\n", c.name, c.operands.forBash())
	}
	printf(`	esac
	COMPREPLY=()
	while IFS= read -r reply; do
		COMPREPLY+=("$reply")
	done < <(compgen $paths -W "$words" -- "$word")
	if [[ $paths ]]; then compopt -o filenames 2>/dev/null; fi
}
complete -F _permhook permhook
`)
}

func (c choices) forBash() string {
	text := "words='" + c.words + "'"
	switch {
	case c.files:
		return text + " paths=-f"
	case c.dirs:
		return text + " paths=-d"
	}
	return text
}
