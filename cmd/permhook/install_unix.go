//go:build unix

package main

// How an administrator installs the binary for every user, and gets the right to change managed settings.
const (
	installForAll = "install.sh --prefix /usr/local"
	managedHint   = "managed settings belong to root: run this with sudo"
)
