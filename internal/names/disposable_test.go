package names_test

import (
	"strings"
	"testing"

	"permhook/internal/names"
)

func TestIsDisposable(t *testing.T) {
	const project = "/tmp/t/home/build/shop"
	places := names.Places{Project: project, Home: "/tmp/t/home", TempDir: "/tmp/t/home/scratch"}
	// A slash at the end marks a directory.
	for want, paths := range map[bool]string{
		true: `P/dist/ P/dist/a.js P/web/node_modules/a/b.js P/a.pyc P/a.go.orig P/run.log P/run.log.2.gz /tmp/a
			/tmp/a/ /var/tmp/a/b /tmp/t/home/scratch/a /tmp/t/home/.cache/a /srv/a/node_modules/b`,
		false: `P/ P/a.go P/scripts/build P/log/log.go P/a.log/ P/a.log/b P/ship.obj P/a.bak /tmp/ /tmp/t/ / /srv/out/a
			/tmp/t/home/notes /tmp/t/home/build/ /tmp/t/home/build/other/a.go /tmp/t/home/scratch/`,
	} {
		for name := range strings.FieldsSeq(strings.ReplaceAll(paths, "P/", project+"/")) {
			if clean, isDir := strings.CutSuffix(name, "/"); places.IsDisposable(clean, isDir) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}
