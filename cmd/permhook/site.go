package main

import (
	"cmp"
	"os"
	"strings"

	"permhook/internal/places"
	"permhook/internal/setup"
	"permhook/internal/system"
	"permhook/pathnorm"
)

// currentSite describes the surroundings of a set-up command. systemRoot, if set, stands for "/" in managed paths.
func currentSite(systemRoot string) (*setup.Site, error) {
	dir, err := system.Getwd()
	if err != nil {
		return nil, err
	}
	site, err := siteAt(dir)
	if err != nil {
		return nil, err
	}
	if systemRoot != "" {
		if systemRoot, err = system.Abs(systemRoot); err != nil {
			return nil, err
		}
		site.Machine.System = strings.TrimSuffix(systemRoot, "/")
	}
	return site, nil
}

// siteAt describes the surroundings of a host that is started in dir.
func siteAt(dir string) (*setup.Site, error) {
	machine, err := places.Current()
	if err != nil {
		return nil, err
	}
	if dir, err = system.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	binary, err := binaryAsStarted()
	if err != nil {
		return nil, err
	}
	home, _ := system.EvalSymlinks(machine.Home) // it need not exist yet
	root := pathnorm.Root(dir, cmp.Or(home, machine.Home), nil)
	return &setup.Site{Machine: machine, Windows: system.IsWindows, Binary: binary, Root: root, Dir: dir}, nil
}

// binaryAsStarted returns the path by which this process was started. A symlink is not followed, because package
// managers keep the link and move its target at each upgrade.
func binaryAsStarted() (string, error) {
	running, err := system.Executable()
	if err != nil {
		return "", err
	}
	path, _ := system.LookPath(os.Args[0])
	path, _ = system.Abs(path)
	found, _ := system.Stat(path)
	actual, _ := system.Stat(running)
	if system.SameFile(found, actual) {
		return path, nil
	}
	return running, nil
}
