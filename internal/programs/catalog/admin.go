package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// hasOperandAmong reports whether any of the first operands, subcommands included, is in a list. It ignores case. An
// operand that may be an option's value does not count toward the number.
func hasOperandAmong(c *command, first int, lowerCaseList string) bool {
	for _, operand := range c.Operands {
		if first == 0 {
			break
		}
		if wordlist.Among(strings.ToLower(operand.Text), lowerCaseList) {
			return true
		}
		if !operand.MayBeValue {
			first--
		}
	}
	return false
}

func startsLater(c *command) {
	c.Risks.AddWorded(risk.SystemPersist, risk.Words{Does: "sets up a service or a job that runs after this session"})
}

func manageServices(c *command) {
	const (
		persists = `enable reenable link preset preset-all edit add-wants add-requires set-default set-environment
			import-environment`
		stopsAll = `poweroff reboot soft-reboot halt kexec rescue emergency isolate exit suspend hibernate hybrid-sleep
			suspend-then-hibernate`
		stoppingUnits = "poweroff.target reboot.target halt.target"
	)
	switch {
	case hasOperandAmong(c, 1, persists):
		startsLater(c)
	case c.Has("--dry-run"): // the verbs above ignore it
	case hasOperandAmong(c, 1, stopsAll), hasOperandAmong(c, 1, "start") && hasOperandAmong(c, 2, stoppingUnits):
		shutDown(c)
	}
}

// showUnit allows systemctl show for named properties. All of them would include the service's environment.
func showUnit(c *command) {
	properties := c.Values("--property")
	mayBeSecret := func(w effects.Word) bool {
		return w.Text == "" || !w.Known() || strings.Contains(w.Text, "Environment") || strings.Contains(w.Text, "Credential")
	}
	if len(properties) > 0 && !slices.ContainsFunc(properties, mayBeSecret) {
		c.Offer(effects.ReadOnly)
	}
}

func manageLaunchd(c *command) {
	switch {
	case hasOperandAmong(c, 1, "load bootstrap enable submit setenv config"):
		startsLater(c)
	case hasOperandAmong(c, 1, "reboot"):
		shutDown(c)
	}
}

// runAsService covers systemd-run, whose command outlives it unless it waits.
func runAsService(c *command) {
	if !c.Has("--scope --wait --pipe --pty") {
		startsLater(c)
	}
}

func enableAtStartUp(c *command) {
	if hasOperandAmong(c, 2, "enable defaults on add enable-linger") || c.Has("--add") {
		startsLater(c)
	}
}

func changeCrontab(c *command) {
	switch {
	case c.Has("-r"):
		c.Risks.AddWorded(risk.SystemPersist, risk.Words{
			Does: "deletes all of the user's scheduled jobs", Instead: "`crontab -l` would list them",
		})
	case !c.Has("-l") || c.Has("-e") || len(c.Positional) > 0:
		c.Risks.AddWorded(risk.SystemPersist, risk.Words{Does: "replaces the user's scheduled jobs, which run later"})
	}
}

// scheduleJob covers at and batch, which hand their input to a shell later.
func scheduleJob(c *command) {
	startsLater(c)
	if !c.Tags.Has(tag.Rehearses) && !c.Has("-f --help") {
		c.Run(effects.Run{Stdin: true, Dialect: effects.Dash, Scope: effects.Launched})
	}
}

// overwriteDisk has no risk for an image file, which is only edited.
func overwriteDisk(c *command) {
	mayBeDevice := func(w effects.Word) bool { return !w.Known() || strings.Contains(w.Text, "dev/") }
	image := slices.IndexFunc(c.Positional, func(w effects.Word) bool {
		return wordlist.Among(path.Ext(w.Text), ".img .raw .iso")
	})
	if image >= 0 && !slices.ContainsFunc(c.Positional, mayBeDevice) {
		c.Apply(c.Positional[image], tag.Edit)
		return
	}
	c.Risks.AddWorded(risk.SystemDisk, risk.Words{Does: "overwrites a disk, and everything on it"})
}

// partitionDisk has no risk if each option and command only prints the table.
func partitionDisk(c *command) {
	const (
		listing = "-l --list --list-details -p --print --dump --json -F --list-free --show-size --list-types --verify"
		neutral = "-s --script -m --machine -u"
	)
	lists := c.Has(listing) || hasOperandAmong(c, len(c.Operands), "print")
	changes := slices.ContainsFunc(c.Given, func(g given) bool { return !g.Is(listing + " " + neutral) }) ||
		slices.ContainsFunc(c.Positional, func(w effects.Word) bool {
			return !strings.HasPrefix(w.Text, "/dev/") && !wordlist.Among(w.Text, "print free all unit s B MB MiB GB GiB")
		})
	loadsBackup := c.Name == "sgdisk" && c.Has("-l")
	if !lists || changes || loadsBackup {
		overwriteDisk(c)
	}
}

func destroyVolume(c *command) {
	c.Risks.AddWorded(risk.SystemDisk, risk.Words{Does: "destroys a volume, or the data on it"})
}

func manageVolumes(c *command) {
	var destroys bool
	switch c.Name {
	case "zfs":
		destroys = hasOperandAmong(c, 1, "destroy rollback")
	case "zpool":
		destroys = hasOperandAmong(c, 1, "destroy create labelclear")
	case "cryptsetup":
		destroys = hasOperandAmong(c, 1, "luksformat erase lukserase lukskillslot luksremovekey luksheaderrestore reencrypt")
	case "btrfs":
		destroys = hasOperandAmong(c, 2, "delete del remove")
	case "nvme":
		destroys = hasOperandAmong(c, 1, "format sanitize delete-ns write write-zeroes write-uncor dsm")
	case "asr":
		destroys = hasOperandAmong(c, 1, "restore")
	}
	if destroys {
		destroyVolume(c)
	}
	if c.Has("--dump-master-key --dump-volume-key") {
		c.Prints = effects.Secret
	}
}

// manageMacDisks covers diskutil, whose verb may follow "quiet" and a group such as "apfs".
func manageMacDisks(c *command) {
	const verbs = `erasedisk erasevolume eraseoptical reformat zerodisk randomdisk secureerase partitiondisk
		splitpartition mergepartitions resetfusion delete deletecontainer deletevolume deletevolumegroup deletesnapshot`
	if hasOperandAmong(c, 3, verbs) {
		destroyVolume(c)
	}
}

var showPasswordUsages = []usage{{"rm|remove|delete", risk.DataDestroy, "deletes stored passwords"}}

// showPassword covers pass, which shows the entry that it is given unless that is one of its commands.
func showPassword(c *command) {
	const others = `init ls list find search insert add edit rm remove delete mv rename cp copy git help version sync
		audit config recipients mounts`
	onlyLists := len(c.Positional) == 0 || len(c.Positional) == 1 && c.Positional[0].Text == "show"
	if !onlyLists && !c.Has("--clip") && !hasOperandAmong(c, 1, others) {
		c.Prints = effects.Secret
	}
}

// readPasswordStore covers the stores whose verb says whether they print a secret.
func readPasswordStore(c *command) {
	listsItems := c.Name == "bw" && hasOperandAmong(c, 2, "items")
	printsSession := c.Name == "bw" && hasOperandAmong(c, 1, "unlock")
	toClipboard := c.Has("--clip --clipboard")
	reads := hasOperandAmong(c, 1, "get show export print pipe read cat decrypt") && !toClipboard
	if reads || listsItems || printsSession {
		c.Prints = effects.Secret
	}
}
