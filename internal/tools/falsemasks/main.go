// Command falsemasks puts the text files below some directories through the masker, as if a script had printed each.
//
//	go run ./internal/tools/falsemasks [-v] DIR...
//
// With -v it prints the start of each line that is masked, as it is in the file. Use it only on public files.
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"permhook/internal/disk"
	"permhook/internal/mask"
)

// environment has generated secrets, and the stock values that people keep for development.
const environment = `API_KEY=q7Rk2mXw9ZpL4vTn8BcY3dHs SECRET_KEY_BASE=9f86d081884c7d659a2feaa0c55ad015
	DATABASE_URL=postgres://shop:u4Jq-81xTzp0Lw@localhost:5432/shop TEST_DATABASE_URL=postgres://postgres:postgres@db/t
	JWT_SECRET=your-256-bit-secret DB_PASSWORD=mysecretpassword SESSION_SECRET=development_secret API_TOKEN=test-api-token
	OPENAI_API_KEY=your-api-key-here ADMIN_PASSWORD=configuration SSL_KEY=/etc/ssl/private/server.key
	AUTH_SECRET=application-secret-2024 STORAGE_KEY=abcdefghijklmnop9x7Q`

type tally struct {
	masker               *mask.Masker
	verbose              bool
	files, masked, bytes int
	// byName counts the files in which each name is masked.
	byName map[string]int
	spent  time.Duration
}

func main() {
	verbose := flag.Bool("v", false, "print what is masked")
	flag.Parse()
	masker := mask.New(func() mask.Sources {
		return mask.Sources{Disk: &disk.View{}, Root: os.DevNull, Environ: strings.Fields(environment)}
	})
	for _, dir := range flag.Args() {
		t := tally{masker: masker, verbose: *verbose, byName: map[string]int{}}
		if err := filepath.WalkDir(dir, t.visit); err != nil {
			fmt.Fprintln(os.Stderr, "falsemasks:", err)
			os.Exit(1)
		}
		fmt.Printf("%s: %d of %d files masked, %v. %d MB at %.0f MB/s.\n",
			dir, t.masked, t.files, t.byName, t.bytes/1e6, float64(t.bytes)/1e6/t.spent.Seconds())
	}
}

func (t *tally) visit(name string, entry fs.DirEntry, err error) error {
	if err != nil || !entry.Type().IsRegular() {
		return err
	}
	text, _, err := new(disk.View).ReadStart(name)
	if err != nil || strings.Contains(text, "\x00") {
		return err
	}
	start := time.Now()
	masked, names := t.masker.Mask(text)
	t.spent += time.Since(start)
	t.files, t.bytes = t.files+1, t.bytes+len(text)
	for _, name := range names {
		t.byName[name]++
	}
	if len(names) > 0 {
		t.masked++
		t.show(name, text, masked)
	}
	return nil
}

// show prints the first place in a file that is masked.
func (t *tally) show(file, text, masked string) {
	if at := strings.Index(masked, mask.Start); t.verbose {
		fmt.Printf("%s\t%q\n", file, text[max(0, at-20):min(len(text), at+60)])
	}
}
