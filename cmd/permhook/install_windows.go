package main

// How an administrator installs the binary for every user, and gets the right to change managed settings.
const (
	installForAll = `install.ps1 -Prefix "$env:ProgramFiles\permhook"`
	managedHint   = "run this in a terminal that was started as administrator"
)
