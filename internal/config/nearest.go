package config

import "strings"

// Nearest returns the known word that word is most likely a misspelling of, or "" if none is close.
func Nearest(word string, known []string) string {
	word = strings.ToLower(word)
	best, limit := "", min(len(word)/4+1, 3)
	for _, candidate := range known {
		if len(word) > len(candidate)+limit {
			continue
		}
		if d := distance(word, candidate); d <= limit {
			best, limit = candidate, d-1
		}
	}
	return best
}

// distance counts the insertions, deletions and replacements that turn a into b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			replaced := diagonal
			if a[i] != b[j] {
				replaced++
			}
			diagonal, row[j+1] = row[j+1], min(replaced, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
