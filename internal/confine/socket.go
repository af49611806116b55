//go:build linux && (amd64 || arm64)

package confine

import (
	"bytes"
	"encoding/binary"

	"golang.org/x/sys/unix"
)

// bind makes the file of a Unix socket. Any other address is left to the kernel: were it turned into a path
// meanwhile, Landlock would refuse.
func (r *request) bind(socket int, address uint64, size int) error {
	const pathOffset = 2
	if size <= pathOffset || size > unix.SizeofSockaddrUnix {
		return errGoOn
	}
	data, err := r.bytes(address, size)
	if err != nil {
		return err
	}
	name, _, _ := bytes.Cut(data[pathOffset:], []byte{0})
	if binary.NativeEndian.Uint16(data) != unix.AF_UNIX || len(name) == 0 {
		return errGoOn
	}
	e, err := r.resolve(unix.AT_FDCWD, string(name), asName)
	if err != nil {
		return err
	}
	if e.exists() {
		return unix.EADDRINUSE
	}
	if err := r.permitEdit(e, File); err != nil {
		return err
	}
	if !r.canTakeFiles {
		return errGoOn
	}
	return r.bindAt(socket, string(name), e)
}

// bindAt binds by the caller's own path where it can, since programs ask the socket for its name.
func (r *request) bindAt(socket int, name string, e *entry) error {
	own, err := r.takeFile(socket)
	if err != nil {
		return err
	}
	dir, err := r.callersFile(unix.AT_FDCWD)
	if err != nil {
		return err
	}
	if e.throughProc {
		dir, name = e.fd, e.givenName()
	}
	if name[0] == '@' { // which package unix would take for an abstract address
		name = "./" + name
	}
	if name[0] != '/' {
		if err := unix.Fchdir(dir); err != nil {
			return err
		}
	}
	if err := r.takeUmask(); err != nil {
		return err
	}
	return r.created(e, File, unix.Bind(own, &unix.SockaddrUnix{Name: name}))
}
