package mask

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"permhook/internal/ascii"
	"permhook/internal/credential"
	"permhook/internal/envfile"
	"permhook/internal/names"
	"permhook/internal/wordlist"
)

// A secret is a value to mask, and the name that its mask shows.
type secret struct{ name, value string }

// inEnvFile returns the secrets of an env file. One that is commented out may well be live.
func inEnvFile(text string) (found []secret) {
	for _, v := range envfile.Parse(text) {
		found = append(found, inVariable(v.Name, v.Value)...)
		if v.Raw != v.Value {
			found = append(found, inVariable(v.Name, v.Raw)...)
		}
	}
	return found
}

// inVariable returns the secrets in a variable: its value if its name says so, and any password within the value.
func inVariable(name, value string) (found []secret) {
	if value = strings.TrimSpace(value); len(value) < shortest || strings.Contains(For(name), value) {
		return nil
	}
	isSecret := credential.IsName(name) || isRandom(value) && startsWithSecretName(name)
	if !isShowable(name) {
		name = passwordName
	}
	isAddress, isDocument := strings.Contains(value, "://"), strings.HasPrefix(value, `{`)
	if isAddress || isDocument || strings.Contains(value, ";") || isSecret {
		found = partsOf(name, value)
	}
	if strings.Contains(value, "PRIVATE KEY-----") && !isDocument {
		isSecret = true
	}
	if isSecret && !isAddress && !isOrdinary(value) && (!isDocument || found == nil) {
		found = append(found, secret{name, value})
	}
	return found
}

// startsWithSecretName reports whether a name goes on to say whose secret it is, as PASSWORD_ADMIN does.
func startsWithSecretName(name string) bool {
	words := strings.Split(strings.ToUpper(name), "_")
	const others = "ID ARN NAME PATH FILE DIR ADDRESS ADDR CONTRACT VERSION FINGERPRINT PUBLIC PUB"
	if wordlist.AnyAmong(words, others) {
		return false
	}
	for end := 1; end < len(words); end++ {
		if names.IsSecretName(strings.Join(words[:end], "_")) {
			return true
		}
	}
	return false
}

// partsOf returns the credentials within a value such as a URL, a connection string or a JSON document.
func partsOf(name, value string) (found []secret) {
	for _, span := range credential.Find(value) {
		part := value[span.Start:span.End]
		if isOrdinary(part) {
			continue
		}
		found = append(found, secret{name, part})
		if decoded, err := url.PathUnescape(part); err == nil && decoded != part {
			found = append(found, secret{name, decoded})
		}
	}
	return found
}

// inSettings returns the secrets in a file of any format. Unless the file is meant for secrets, a value must look
// generated: in other files, a key such as "password" more often holds a label or the name of something.
func inSettings(text string, holdsSecrets bool) (found []secret) {
	for _, span := range credential.Find(text) {
		value, name := strings.TrimRight(text[span.Start:span.End], ",\r"), passwordName
		switch span.Kind {
		case credential.Named:
			name = nameBefore(text[:span.Start])
		case credential.Token:
			name = tokenName
		case credential.PrivateKey:
			name = keyName
		case credential.InURL: // it is a password
		}
		isNamed := span.Kind == credential.Named || span.Kind == credential.InURL
		if !isOrdinary(value) && (holdsSecrets || isNamed && looksGenerated(value)) {
			found = append(found, secret{name, value})
		}
	}
	return found
}

// nameBefore returns the name with which a text ends, less the punctuation that leads to its value.
func nameBefore(text string) string {
	text = strings.TrimRight(text, " \t:=\"'\\(")
	isSeparator := func(r rune) bool { return !ascii.IsAlphanumeric(r) && r != '_' && r != '-' }
	text = text[max(0, len(text)-longestName):]
	name := strings.TrimLeft(text[strings.LastIndexFunc(text, isSeparator)+1:], "-")
	if !isShowable(name) || !credential.IsName(name) {
		return passwordName
	}
	return name
}

// spellings returns the ways in which a value turns up in output. The lines of a value are listed too, since a
// number or a file's name may come before each.
func spellings(value string) []string {
	all := []string{value}
	if !strings.ContainsFunc(value, func(r rune) bool { return !ascii.IsAlphanumeric(r) && r != '-' && r != '_' }) {
		return all
	}
	if strings.Contains(value, "\n") || strings.Contains(value, "-----BEGIN ") {
		all = append(all, linesOf(value)...)
		if strings.Contains(value, "-----BEGIN ") { // every key has the same first and last lines
			return all[1:]
		}
	}
	escaped := jsonEscaped(value, "")
	return append(all, escaped, jsonEscaped(escaped, ""), jsonEscaped(value, "<>&"), asciiJSON(escaped),
		strings.ReplaceAll(escaped, "/", `\/`), url.QueryEscape(value), strings.ReplaceAll(value, "'", `'\''`))
}

// linesOf returns the lines of a value that say something of it.
func linesOf(value string) []string {
	lines := strings.Split(strings.ReplaceAll(value, `\n`, "\n"), "\n")
	for i := range lines {
		lines[i] = strings.Trim(lines[i], " \t\r\\")
	}
	if len(lines) == 1 { // a key whose lines are joined by spaces
		lines = strings.Fields(strings.ReplaceAll(value, "-----", " "))
	}
	return slices.DeleteFunc(lines, func(line string) bool { return wordlist.HasPrefix(line, "----- Proc-Type:") })
}

// jsonEscaped returns a value as it stands within a JSON string. The characters in also are written as \u00XX.
func jsonEscaped(value, also string) string {
	var out strings.Builder
	for i := range len(value) {
		if short := strings.IndexByte("\"\\\n\r\t", value[i]); short >= 0 {
			out.WriteString(`\` + `"\nrt`[short:short+1])
		} else if ascii.IsOneOf(value[i], also) {
			out.WriteString(unicodeEscape(rune(value[i])))
		} else {
			out.WriteByte(value[i])
		}
	}
	return out.String()
}

// asciiJSON escapes the characters beyond ASCII, as Python's JSON writer does.
func asciiJSON(value string) string {
	var out strings.Builder
	for _, r := range value {
		if r < 0x80 {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out.WriteString(unicodeEscape(rune(unit)))
		}
	}
	return out.String()
}

func unicodeEscape(unit rune) string {
	digits := strconv.FormatInt(int64(unit), 16)
	return `\u0000`[:6-len(digits)] + digits
}
