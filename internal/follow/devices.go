package follow

import (
	"path"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
	"permhook/internal/system"
	"permhook/internal/winpath"
	"permhook/pathnorm"
)

// descriptors holds what a line does with its file descriptors. Opening /dev/fd/N opens that descriptor's file
// again, in any mode: cat 3<f >/dev/fd/3 writes f.
type descriptors struct {
	// opened lists the files that redirects have opened.
	opened []effects.File
	// read is set if some /dev/fd/N or /dev/std* is read.
	read bool
	// outputWritten is set if standard output or error is written by such a name, and otherWritten if another is.
	outputWritten, otherWritten bool
	// crossed is set if a file opened for reading may be behind standard output or error.
	crossed bool
}

// CrossDescriptors notes that a file that is open for reading may be behind standard output or error.
func (w *Walk) CrossDescriptors() { w.descriptors.crossed = true }

// noteUse notes an access to a device, if that stands for a descriptor.
func (d *descriptors) noteUse(device string, access effects.Access) {
	number := path.Base(device)
	switch {
	case device == SubstitutedFile, !ascii.IsNumber(number) && !strings.HasPrefix(number, "std"):
	case access == effects.Read:
		d.read = true
	case access != effects.Edit:
	case number == "1", number == "2", number == "stdout", number == "stderr":
		d.outputWritten = true
	default:
		d.otherWritten = true
	}
}

// reopenDescriptors adds the accesses that the line's uses of /dev/fd/N may make to the files that it has opened.
func (w *Walk) reopenDescriptors() {
	d := &w.descriptors
	written := d.otherWritten || d.outputWritten && d.crossed
	for _, f := range d.opened {
		switch {
		case f.Access == effects.Edit && d.read:
			f.Access = effects.MayRead
		case f.Access != effects.Edit && written:
			f.Access = effects.Edit
			w.line.StrayEdit = w.line.StrayEdit || f.Reach == effects.InLine
		default:
			continue
		}
		w.line.Files = append(w.line.Files, f)
	}
}

// device returns the real path of a name, and whether that is a device that holds nothing, such as /dev/null.
func (w *Walk) device(dir, name string) (string, bool) {
	if pathnorm.IsDevice(name) {
		return name, true
	}
	resolved, ok := w.resolve(dir, name)
	return resolved, ok && pathnorm.IsDevice(resolved)
}

// belowDescriptor reports whether a path goes on from an open descriptor, which may be any directory.
func (w *Walk) belowDescriptor(dir, name string) bool {
	name = disk.Absolute(dir, name)
	if !strings.Contains(name, "/fd/") && !strings.Contains(name, "/std") || len(name) > 2*MaxPath {
		return false
	}
	for end := strings.LastIndexByte(name, '/'); end > 0; end = strings.LastIndexByte(name[:end], '/') {
		if base := path.Base(name[:end]); !ascii.IsNumber(base) && !strings.HasPrefix(base, "std") {
			continue
		}
		if _, isDevice := w.device("/", name[:end]); isDevice {
			return true
		}
	}
	return false
}

// writtenDisk returns the block device whose content an edit replaces, or "" if there is none.
func (w *Walk) writtenDisk(f *effects.File) string {
	if f.Access != effects.Edit || f.Entry || f.Purpose == effects.SetMode {
		return ""
	}
	name, ok := w.resolve(f.Dir, f.Path)
	if !ok {
		name = path.Clean(disk.Absolute(f.Dir, f.Path))
	}
	if !strings.HasPrefix(name, "/dev/") {
		return ""
	}
	if catalog.IsDisk(name) || w.Windows && winpath.IsDisk(name) || ok && w.Disk.IsBlockDevice(name) {
		return name
	}
	return ""
}

func overwritesDisk(name string) risk.Words {
	if !effects.Known(name) {
		return risk.Words{Does: "may overwrite a disk"}
	}
	return risk.Words{Does: "overwrites the disk " + system.Shown(name)}
}
