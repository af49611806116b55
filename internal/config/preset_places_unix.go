//go:build !windows

package config

import "permhook/rules"

// temp holds the rules of the preset of that name.
var temp = []rules.Rule{
	{Effect: rules.Allow, Action: rules.ExternalDirectory, Resource: "/tmp/*"},
	{Effect: rules.Allow, Action: rules.ExternalDirectory, Resource: "/private/tmp/*"},
	{Effect: rules.Allow, Action: rules.ExternalDirectory, Resource: "/var/tmp/*"},
	{Effect: rules.Allow, Action: rules.ExternalDirectory, Resource: "/var/folders/*/T/*"},
	{Effect: rules.Allow, Action: rules.Read, Resource: "/tmp/*"},
	{Effect: rules.Allow, Action: rules.Read, Resource: "/private/tmp/*"},
	{Effect: rules.Allow, Action: rules.Read, Resource: "/var/tmp/*"},
	{Effect: rules.Allow, Action: rules.Read, Resource: "/var/folders/*/T/*"},
	{Effect: rules.Allow, Action: rules.Edit, Resource: "/tmp/*"},
	{Effect: rules.Allow, Action: rules.Edit, Resource: "/private/tmp/*"},
	{Effect: rules.Allow, Action: rules.Edit, Resource: "/var/tmp/*"},
	{Effect: rules.Allow, Action: rules.Edit, Resource: "/var/folders/*/T/*"},
}

// The files that only this system has. Those of Linux and macOS are all in [runLaterFiles] and [settingsFiles].
// Empty lists are static data, while nil ones would be copied into those tables at start-up.
var (
	systemProfiles, systemStartUp, systemFiles = []string{}, []string{}, []string{}
	systemToolLogins, systemSettings           = []string{}, []string{}
)
