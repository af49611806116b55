//go:build linux && (amd64 || arm64)

package confine

import (
	"slices"

	"golang.org/x/sys/unix"
)

// newestKnownCall is the last system call that has been looked at for this table. A later one may open or change
// files, so it fails as on an older kernel.
const newestKnownCall = unix.SYS_RSEQ_SLICE_YIELD

// A call is a system call that the command cannot simply make.
type call struct {
	number uint32
	filter program
	// handle is for a call that filter hands to the supervisor. A nil error is a result of 0.
	handle func(*request) error
}

func handled(number uint32, handle func(*request) error) call { return call{number, notify(), handle} }

func refused(errno unix.Errno, numbers ...uint32) []call {
	calls := make([]call, len(numbers))
	for i, number := range numbers {
		calls[i] = call{number: number, filter: fail(errno)}
	}
	return calls
}

// allCalls leaves out umask and the set*id calls. A signal can interrupt any call that waits for the supervisor, and
// programs do not expect that of these.
func allCalls() []call {
	return slices.Concat(nameCalls(), attributeCalls(), olderCalls(), refusedCalls())
}

func nameCalls() []call {
	return []call{
		{unix.SYS_OPENAT, unlessHarmlessOpen(2), func(r *request) error { return r.open(r.at(0), r.int(2), r.mode(3)) }},
		handled(unix.SYS_OPENAT2, func(r *request) error { return r.openHow(r.at(0), r.args[2], r.args[3]) }),
		handled(unix.SYS_MKDIRAT, func(r *request) error { return r.mkdir(r.at(0), r.mode(2)) }),
		handled(unix.SYS_MKNODAT, func(r *request) error { return r.mknod(r.at(0), r.mode(2)) }),
		handled(unix.SYS_UNLINKAT, func(r *request) error { return r.unlink(r.at(0), r.int(2)) }),
		handled(unix.SYS_SYMLINKAT, func(r *request) error { return r.symlink(r.args[0], r.at(1)) }),
		handled(unix.SYS_LINKAT, func(r *request) error { return r.link(r.at(0).with(r.int(4)), r.at(2)) }),
		handled(unix.SYS_RENAMEAT, func(r *request) error { return r.rename(r.at(0), r.at(2), 0) }),
		handled(unix.SYS_RENAMEAT2, func(r *request) error { return r.rename(r.at(0), r.at(2), r.int(4)) }),
		handled(unix.SYS_BIND, func(r *request) error { return r.bind(r.int(0), r.args[1], r.int(2)) }),
	}
}

func attributeCalls() []call {
	const noFollow = unix.AT_SYMLINK_NOFOLLOW
	return []call{
		handled(unix.SYS_TRUNCATE, func(r *request) error { return r.truncate(r.path(0), int64(r.args[1])) }),
		handled(unix.SYS_FCHMOD, func(r *request) error { return r.chmod(r.file(0), r.mode(1)) }),
		handled(unix.SYS_FCHMODAT, func(r *request) error { return r.chmod(r.at(0), r.mode(2)) }),
		handled(unix.SYS_FCHMODAT2, func(r *request) error { return r.chmod(r.at(0).with(r.int(3)), r.mode(2)) }),
		handled(unix.SYS_FCHOWN, func(r *request) error { return r.chown(r.file(0), r.int(1), r.int(2)) }),
		handled(unix.SYS_FCHOWNAT, func(r *request) error { return r.chown(r.at(0).with(r.int(4)), r.int(2), r.int(3)) }),
		handled(unix.SYS_UTIMENSAT, func(r *request) error {
			return r.setTimes(r.atOrFile(0).with(r.int(3)), r.args[2], inNanoseconds)
		}),
		handled(unix.SYS_SETXATTR, func(r *request) error { return r.setExtended(r.path(0)) }),
		handled(unix.SYS_LSETXATTR, func(r *request) error { return r.setExtended(r.path(0).with(noFollow)) }),
		handled(unix.SYS_FSETXATTR, func(r *request) error { return r.setExtended(r.file(0)) }),
		handled(unix.SYS_REMOVEXATTR, func(r *request) error { return r.removeExtended(r.path(0)) }),
		handled(unix.SYS_LREMOVEXATTR, func(r *request) error { return r.removeExtended(r.path(0).with(noFollow)) }),
		handled(unix.SYS_FREMOVEXATTR, func(r *request) error { return r.removeExtended(r.file(0)) }),
	}
}

func refusedCalls() []call {
	return slices.Concat(
		// Programs take these for missing, and use calls that are handled.
		refused(unix.ENOSYS, unix.SYS_IO_URING_SETUP, unix.SYS_IO_URING_ENTER, unix.SYS_IO_URING_REGISTER,
			unix.SYS_SETXATTRAT, unix.SYS_REMOVEXATTRAT, unix.SYS_FILE_SETATTR),
		// These would give a file another path than the one that rules know.
		refused(unix.EPERM, unix.SYS_CHROOT, unix.SYS_PIVOT_ROOT, unix.SYS_MOUNT, unix.SYS_UMOUNT2, unix.SYS_OPEN_TREE,
			unix.SYS_OPEN_TREE_ATTR, unix.SYS_MOVE_MOUNT, unix.SYS_MOUNT_SETATTR, unix.SYS_FSOPEN, unix.SYS_FSPICK,
			unix.SYS_FSMOUNT),
		// These have the kernel open a file.
		refused(unix.EPERM, unix.SYS_OPEN_BY_HANDLE_AT, unix.SYS_FANOTIFY_INIT, unix.SYS_ACCT, unix.SYS_SWAPON,
			unix.SYS_QUOTACTL, unix.SYS_QUOTACTL_FD),
		// A program's own Landlock rules would not bind the supervisor, so it must not believe that they hold.
		refused(errnoConfined, unix.SYS_LANDLOCK_CREATE_RULESET),
		[]call{
			{number: unix.SYS_SECCOMP, filter: noSecondListener()},
			{number: unix.SYS_PRCTL, filter: stayReadable()},
			{number: unix.SYS_IOCTL, filter: noChangingIoctl()},
		},
	)
}

// noSecondListener keeps the command from becoming its own supervisor once it has killed this one.
func noSecondListener() program {
	wantsListener := when(unix.BPF_JSET, unix.SECCOMP_FILTER_FLAG_NEW_LISTENER, fail(unix.EBUSY))
	return slices.Concat(loadArgument(1), wantsListener, allow())
}

// stayReadable makes PR_SET_DUMPABLE succeed and do nothing. A process that hid its memory from the supervisor, as
// ssh-agent does, could open no file.
func stayReadable() program {
	return slices.Concat(loadArgument(0), when(unix.BPF_JEQ, unix.PR_SET_DUMPABLE, fail(0)), allow())
}

// noChangingIoctl refuses the requests that change a file or a directory which is open only for reading, and the one
// that types into a terminal.
func noChangingIoctl() program {
	const (
		setVersion          = 0x40087602
		setExtendedFlags    = 0x401c5820
		ext4SetVersion      = 0x40086604
		ext4Migrate         = 0x6609
		fatSetAttributes    = 0x40047211
		btrfsSnapshot       = 0x50009401
		btrfsSubvolume      = 0x5000940e
		btrfsDestroy        = 0x5000940f
		btrfsSnapshotV2     = 0x50009417
		btrfsSubvolumeV2    = 0x50009418
		btrfsSubvolumeFlags = 0x4008941a
		btrfsDestroyV2      = 0x5000943f
	)
	filter := loadArgument(1)
	for _, request := range []uint32{
		unix.FS_IOC_SETFLAGS, setExtendedFlags, setVersion, unix.FS_IOC_ENABLE_VERITY, unix.FS_IOC_SET_ENCRYPTION_POLICY,
		btrfsSnapshot, btrfsSubvolume, btrfsDestroy, btrfsSnapshotV2, btrfsSubvolumeV2, btrfsSubvolumeFlags, btrfsDestroyV2,
		ext4SetVersion, ext4Migrate, fatSetAttributes, unix.TIOCSTI,
	} {
		filter = append(filter, when(unix.BPF_JEQ, request, fail(unix.EPERM))...)
	}
	return append(filter, allow()...)
}
