package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/names"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// isScratch reports whether the file at a real path is not worth a stop. Besides what is disposable, that is what is
// named like a backup or lies in a folder such as the project's tmp. Those names prove less, so a copy is still kept.
func (w *Walk) isScratch(name string) bool {
	places := names.Places{Project: w.project(), Home: w.realPath(w.Home)}
	if own := w.Getenv("TMPDIR"); path.IsAbs(own) {
		places.TempDir = w.realPath(own)
	}
	if places.IsDisposable(name, w.Disk.IsDir(name)) {
		return true
	}
	fromProject, inProject := strings.CutPrefix(name, places.Project+"/")
	return inProject && names.IsLikelyScratch(fromProject) && !isHistory(name)
}

// isDatabase reports whether a real path holds a SQLite or DuckDB database that is worth a stop. SQLite's write-ahead
// log counts too, since it holds commits that the main file lacks.
func (w *Walk) isDatabase(name string) bool {
	const sqlite, sqliteLog, duckDB, duckDBOffset = "SQLite format 3\x00", "\x37\x7f\x06", "DUCK", 8
	header := w.Disk.Header(name, len(sqlite))
	isDuckDB := len(header) == len(sqlite) && strings.HasPrefix(header[duckDBOffset:], duckDB)
	isLog := strings.HasSuffix(name, "-wal") && strings.HasPrefix(header, sqliteLog)
	return (header == sqlite || isDuckDB || isLog) && !w.isScratch(name)
}

// isRepositoryState reports whether a real path is in the .git of a repository that exists, and is its HEAD, its
// index, a ref or an object. Those of its submodules and worktrees count too.
func (w *Walk) isRepositoryState(name string) bool {
	top, inside, inGit := strings.Cut(name, "/.git/")
	if !inGit || path.Ext(name) == ".lock" || strings.HasPrefix(path.Base(name), "tmp_") {
		return false
	}
	parts := strings.Split(inside, "/")
	if !wordlist.Among(parts[0], "modules worktrees") {
		parts = parts[:1]
	}
	isState := func(part string) bool { return wordlist.Among(part, repositoryState) }
	return slices.ContainsFunc(parts, isState) && w.Disk.IsDir(disk.Absolute(top, ".git")) && !w.isScratch(top+"/.git")
}

// repositoryState names the entries of .git that hold commits and staged content, or lead to them.
const repositoryState = "HEAD index refs packed-refs reftable objects logs"

func (w *Walk) changesRepository(name string) risk.Words {
	return risk.Words{
		Does:    "changes `" + w.shortName(name) + "` by hand, which can lose commits or staged work",
		Instead: "Use a git command",
	}
}

func (w *Walk) destroysDatabase(verb, name string) risk.Words {
	return risk.Words{Does: verb + " the database `" + w.shortName(name) + "`"}
}
