package main

import "strings"

func printFishCompletion(all []completion) {
	escape := strings.NewReplacer(`\`, `\\`, "'", `\'`)
	printf(`function __permhook_in
    set -l words (commandline -opc)
    test "$words[2]" = "$argv[1]"
end

complete -c permhook -f
`)
	for _, c := range all {
		printf("complete -c permhook -n __permhook_in -a %s -d '%s'\n", c.name, escape.Replace(c.summary))
		start := "complete -c permhook -n '__permhook_in " + c.name + "'"
		for _, f := range c.flags {
			value := ""
			if f.placeholder != "" {
				value = " -r" + f.values.forFish()
			}
			printf("%s -l %s%s -d '%s'\n", start, f.name, value, escape.Replace(f.usage))
		}
		printf("%s%s\n", start, c.operands.forFish())
	}
}

func (c choices) forFish() string {
	switch {
	case c.files:
		return " -F -a '" + c.words + "'"
	case c.dirs:
		return " -f -a '(__fish_complete_directories)'"
	}
	return " -f -a '" + c.words + "'"
}
