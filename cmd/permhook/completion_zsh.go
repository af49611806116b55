package main

import (
	"strings"

	"permhook/internal/shellquote"
)

// printZshCompletion works both as a file in fpath and when it is sourced.
func printZshCompletion(all []completion) {
	inBrackets := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
	printf("#compdef permhook\n\n_permhook() {\n\tlocal -a subcommands=(\n")
	for _, c := range all {
		printf("\t\t%s\n", shellquote.Quote(c.name+":"+c.summary))
	}
	printf(`	)
	if (( CURRENT == 2 )); then
		_describe command subcommands
		return
	fi
	shift words
	(( CURRENT-- ))
	case $words[1] in
`)
	for _, c := range all {
		printf("\t%s) _arguments", c.name)
		for _, f := range c.flags {
			usage := "[" + inBrackets.Replace(f.usage) + "]"
			if f.placeholder != "" {
				usage = "=" + usage + ":" + f.placeholder + ":" + f.values.forZsh()
			}
			printf(" \\\n\t\t%s", shellquote.Quote("*--"+f.name+usage))
		}
		if c.operands != (choices{}) {
			printf(" \\\n\t\t%s", shellquote.Quote("*:operand:"+c.operands.forZsh()))
		}
		printf(" ;;\n")
	}
	printf(`	esac
}

if [[ $funcstack[1] == _permhook ]]; then
	_permhook "$@"
else
	compdef _permhook permhook
fi
`)
}

func (c choices) forZsh() string {
	switch {
	case c.files && c.words != "":
		return "{compadd " + c.words + "; _files}"
	case c.files:
		return "_files"
	case c.dirs:
		return "_files -/"
	case c.words != "":
		return "(" + c.words + ")"
	}
	return " "
}
