package effects

import (
	"encoding/base64"
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// EncodedCommand returns the arguments that PowerShell gives a program in place of a script block.
func EncodedCommand(script string) []Word {
	var data []byte
	for _, unit := range utf16.Encode([]rune(script)) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return []Word{{Text: "-encodedCommand"}, {Text: base64.StdEncoding.EncodeToString(data)}}
}

// DecodeCommand returns the script in the value of -EncodedCommand, which is UTF-16LE in base64. It reports whether
// the value has that form.
func DecodeCommand(encoded string) (string, bool) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(encoded), ""))
	return DecodeUTF16(data), err == nil
}

// DecodeUTF16 returns the text in UTF-16LE. An odd byte at the end becomes a replacement character.
func DecodeUTF16(data []byte) string {
	units := make([]uint16, 0, len(data)/2+1)
	for ; len(data) >= 2; data = data[2:] {
		units = append(units, binary.LittleEndian.Uint16(data))
	}
	if len(data) > 0 {
		units = append(units, '\ufffd')
	}
	return string(utf16.Decode(units))
}
