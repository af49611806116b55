package importer_test

import (
	"strings"
	"testing"

	"permhook/internal/importer"
	"permhook/internal/places"
	"permhook/internal/system"
)

func TestNativePathsAreImported(t *testing.T) {
	for name, test := range map[string]struct{ file, text, want string }{
		"a directory": {"settings.json", `{"permissions":{"additionalDirectories":["D:\\a [1]"]}}`, `"/d/a [[]1]/**"`},
		"Claude":      {"settings.json", `{"permissions":{"deny":["Read(C:\\data\\**)"]}}`, `"/c/data/**"`},
		"Cursor":      {"cli.json", `{"permissions":{"deny":["Write(src\\keys\\**)"]}}`, `"./src/keys/**"`},
	} {
		t.Run(name, func(t *testing.T) {
			home := system.Inner(t.TempDir())
			file := system.Native(home + "/" + test.file)
			if err := system.WriteFile(file, []byte(test.text), 0o600); err != nil {
				t.Fatal(err)
			}
			result, err := importer.Import(places.Machine{Home: home}.WithoutVariables(), []string{file})
			if err != nil {
				t.Fatal(err)
			}
			if got := result.Config.String(); !strings.Contains(got, test.want) || result.Files[0] != file {
				t.Errorf("%s gave %s, want %s in it", result.Files, got, test.want)
			}
		})
	}
}
