package credential

import "strings"

// tokenPrefixes are how well-known services start their tokens. A JSON web token starts with "eyJ".
var tokenPrefixes = [...]string{
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-", "sk-", "sk_live_", "sk_test_", "rk_live_",
	"whsec_", "xoxb-", "xoxp-", "xoxa-", "xoxs-", "xapp-", "AKIA", "ASIA", "AIza", "ya29.", "GOCSPX-", "npm_", "pypi-",
	"hf_", "gsk_", "dop_v1_", "dckr_pat_", "hvs.", "SG.", "shpat_", "sbp_", "lin_api_", "AGE-SECRET-KEY-", "eyJ",
}

// tokenLength returns the length of the token that starts a text, or 0. The word is its first.
func tokenLength(text, word string) int {
	const shortest = 16
	if len(word) < shortest && !strings.HasPrefix(text[len(word):], ".") {
		return 0
	}
	for _, prefix := range &tokenPrefixes {
		rest, found := strings.CutPrefix(text, prefix)
		if !found {
			continue
		}
		if body := rest[:dottedLength(rest)]; len(body) >= shortest && looksRandom(body) {
			return len(prefix) + len(body)
		}
	}
	return 0
}

// dottedLength is the length of the words at the start of a text that are joined by dots.
func dottedLength(text string) int {
	end := wordLength(text)
	for range 4 { // no token has more parts, and the limit keeps the search linear
		if !strings.HasPrefix(text[end:], ".") || wordLength(text[end+1:]) == 0 {
			break
		}
		end += 1 + wordLength(text[end+1:])
	}
	return end
}

// looksRandom tells a token from a name such as npm_package_dependencies, whose parts are words.
func looksRandom(text string) bool {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isAlphanumeric(byte(r)) }) {
		isLowerCase := strings.Trim(part, lowerCase) == ""
		if len(part) >= 16 || len(part) >= 8 && !isLowerCase {
			return true
		}
	}
	return false
}

const lowerCase = "abcdefghijklmnopqrstuvwxyz"

func privateKeyLength(text string) int {
	const end = "PRIVATE KEY-----"
	if !strings.HasPrefix(text, "-----BEGIN ") {
		return 0
	}
	heading := strings.Index(text[:min(len(text), 50)], end)
	if heading < 0 {
		return 0
	}
	body := heading + len(end)
	if footer := strings.Index(text[body:], end); footer >= 0 {
		return body + footer + len(end)
	}
	if quote := strings.IndexAny(text[body:], `"'`); quote >= 0 { // the key is cut short
		return body + quote
	}
	return len(text)
}
