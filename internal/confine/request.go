//go:build linux && (amd64 || arm64)

package confine

import (
	"bytes"

	"golang.org/x/sys/unix"
)

// A request is one call of the command, while it is being handled.
type request struct {
	*server
	notification
	// result is what the call returns if it succeeds.
	result int
	// opened holds the descriptors that are to be closed afterwards.
	opened []int
	// user is whose rights the call is made with, or nil for the supervisor's own.
	user *user
}

// An operand is how a call names a file: by a path that is still in the caller's memory, or by a descriptor.
type operand struct {
	// dir is the caller's descriptor from which a relative path starts, or AT_FDCWD.
	dir     int
	address uint64
	// isDescriptor is set if there is no path, and dir is the file itself.
	isDescriptor bool
	// flags are the call's AT_ flags.
	flags int
}

func (o operand) with(flags int) operand {
	o.flags = flags
	return o
}

// int and mode read an argument as the kernel does, which ignores the upper bits.
func (r *request) int(n int) int     { return int(int32(r.args[n])) }
func (r *request) mode(n int) uint32 { return uint32(uint16(r.args[n])) }

// path is the operand of a call whose nth argument is a path.
func (r *request) path(n int) operand { return operand{dir: unix.AT_FDCWD, address: r.args[n]} }

// file is the operand of a call whose nth argument is a descriptor.
func (r *request) file(n int) operand { return operand{dir: r.int(n), isDescriptor: true} }

// at is the operand of a call whose nth argument is a directory, and whose next is a path from there.
func (r *request) at(n int) operand { return operand{dir: r.int(n), address: r.args[n+1]} }

// atOrFile is at, for the calls that take a null path to mean the descriptor itself.
func (r *request) atOrFile(n int) operand {
	if r.args[n+1] == 0 && r.int(n) != unix.AT_FDCWD {
		return r.file(n)
	}
	return r.at(n)
}

// text copies a string from the caller. This is the one time that it is read.
func (r *request) text(address uint64) (string, error) {
	const usualSize = 256
	for from, to := 0, usualSize; from < len(r.buffer); from, to = to, len(r.buffer) {
		n, err := readMemory(int(r.thread), address+uint64(from), r.buffer[from:to])
		if err != nil {
			return "", err
		}
		if text, _, ended := bytes.Cut(r.buffer[:from+n], []byte{0}); ended {
			return string(text), nil
		}
		if from+n < to {
			return "", unix.EFAULT
		}
	}
	return "", unix.ENAMETOOLONG
}

// bytes copies from the caller's memory.
func (r *request) bytes(address uint64, size int) ([]byte, error) {
	data := make([]byte, size)
	if size == 0 {
		return data, nil
	}
	n, err := readMemory(int(r.thread), address, data)
	if err == nil && n < size {
		err = unix.EFAULT
	}
	return data, err
}

// keep has a descriptor closed when the request ends. It takes the results of the call that opened it.
func (r *request) keep(fd int, err error) (int, error) {
	if err == nil {
		r.opened = append(r.opened, fd)
	}
	return fd, err
}

// accessTo describes a read of an entry.
func (r *request) accessTo(e *entry, kind Kind) Access {
	access := Access{Path: e.path, Written: e.written, Kind: kind, IsNew: !e.exists(), Caller: Caller(r.thread)}
	if e.exists() {
		access.File = e.id()
	}
	return access
}

// permit returns EACCES unless the policy permits an access.
func (r *request) permit(access Access) error {
	if access.Path == "" { // a pipe or a socket with no name
		return nil
	}
	permitted := false
	r.asPolicy(func() { permitted = r.policy.Permits(access) })
	if !permitted {
		return unix.EACCES
	}
	return nil
}

// permitEdit is permit for a change. It also makes sure that all that was read came from the caller, and not from a
// process that got its id after it was killed.
func (r *request) permitEdit(e *entry, kind Kind) error {
	if !r.listener.isWaiting(r.id) {
		return unix.ESRCH
	}
	if e.isNameless() { // no path is changed
		return nil
	}
	access := r.accessTo(e, kind)
	access.Edit, access.Removes = true, e.isLeaving
	return r.permit(access)
}

func (r *request) permitRead(e *entry) error {
	if e.wasReadable {
		return nil
	}
	if e.unlinked {
		return unix.EACCES
	}
	return r.permit(r.accessTo(e, e.kind()))
}
