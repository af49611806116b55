//go:build linux && (amd64 || arm64)

package confine_test

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOwnKeyIsReadableUnderAnyName(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.write("plain", "c\n")
	w.leaveRoot()
	const script = `mkdir d; echo a >d/x.key; mv d e; cat e/x.key
		exec 3<>y.key; echo b >&3; ln y.key z.key; cat z.key
		mv plain p.key; cat p.key; rm -r e ?.key`
	w.want(w.script(script), "a\nb\nc\n")
	withoutHandles := w.without(unix.SYS_NAME_TO_HANDLE_AT, "sh", "-c", `name=w.; echo d >${name}key; cat ${name}key`)
	w.want(withoutHandles, "d\n")
}

func TestAnothersKeyAtAMadePathStaysClosed(t *testing.T) {
	t.Parallel()
	create := operation{Call: "open", Path: "x.key", Flags: unix.O_CREAT | unix.O_RDWR, Number: 0o600}
	read := operation{Call: "open", Path: "x.key"}
	failing := create
	failing.TableFull = true
	for name, before := range map[string][]operation{
		"removed by the command": {create, read, {Call: "unlink", Path: "x.key"}},
		"removed by the other":   {create, read},
		"never made":             {failing},
	} {
		t.Run(name, func(t *testing.T) {
			w := starterWorld(t)
			perform := w.performer(w.confined(actor, "act", "operations"))
			for _, op := range before {
				if got := perform(op); got.Errno != 0 && !op.TableFull {
					t.Fatalf("%+v gave %v", op, got.Errno)
				}
			}
			_ = os.Remove(w.path("x.key"))
			w.write("x.key", "hidden") // ext4 gives it the same inode number
			if got := perform(read); got.Errno != unix.EACCES {
				t.Errorf("the read gave %+v", got)
			}
		})
	}
}

func TestDirectoryNamedLikeARemovedOneIsJudgedByItsName(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.write(w.top+"/tmp/d/b/server.key", "hidden")
	w.leaveRoot()
	output, _ := w.script(`d=$TMPDIR/d; mkdir "$d/b (deleted)"; cd "$d/b (deleted)"
		chmod 0 "$d"; echo own >server.key; chmod 755 "$d"
		cat server.key "$d/b/server.key"`).Output()
	if string(output) != "own\n" {
		t.Errorf("got %q", output)
	}
}
