package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// hasOperandAmong reports whether any of the first operands, subcommands included, is in a list. It ignores case. An
// operand that may be an option's value does not count toward the number.
func (c *command) hasOperandAmong(first int, lowerCaseList string) bool {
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

func (c *command) startsLater() {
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
	case c.hasOperandAmong(1, persists):
		c.startsLater()
	case c.has("--dry-run"): // the verbs above ignore it
	case c.hasOperandAmong(1, stopsAll), c.hasOperandAmong(1, "start") && c.hasOperandAmong(2, stoppingUnits):
		shutDown(c)
	}
}

// showUnit allows systemctl show for named properties. All of them would include the service's environment.
func showUnit(c *command) {
	properties := c.values("--property")
	mayBeSecret := func(w effects.Word) bool {
		return w.Text == "" || !w.Known() || strings.Contains(w.Text, "Environment") || strings.Contains(w.Text, "Credential")
	}
	if len(properties) > 0 && !slices.ContainsFunc(properties, mayBeSecret) {
		c.preset = effects.ReadOnly
	}
}

func manageLaunchd(c *command) {
	switch {
	case c.hasOperandAmong(1, "load bootstrap enable submit setenv config"):
		c.startsLater()
	case c.hasOperandAmong(1, "reboot"):
		shutDown(c)
	}
}

// runAsService covers systemd-run, whose command outlives it unless it waits.
func runAsService(c *command) {
	if !c.has("--scope --wait --pipe --pty") {
		c.startsLater()
	}
}

func enableAtStartUp(c *command) {
	if c.hasOperandAmong(2, "enable defaults on add enable-linger") || c.has("--add") {
		c.startsLater()
	}
}

func changeCrontab(c *command) {
	switch {
	case c.has("-r"):
		c.Risks.AddWorded(risk.SystemPersist, risk.Words{
			Does: "deletes all of the user's scheduled jobs", Instead: "`crontab -l` would list them",
		})
	case !c.has("-l") || c.has("-e") || len(c.operands) > 0:
		c.Risks.AddWorded(risk.SystemPersist, risk.Words{Does: "replaces the user's scheduled jobs, which run later"})
	}
}

// scheduleJob covers at and batch, which hand their input to a shell later.
func scheduleJob(c *command) {
	c.startsLater()
	if !c.tags.has(tagRehearses) && !c.has("-f --help") {
		c.run(effects.Run{Stdin: true, POSIX: true, Scope: effects.Launched})
	}
}

// overwriteDisk has no risk for an image file, which is only edited.
func overwriteDisk(c *command) {
	mayBeDevice := func(w effects.Word) bool { return !w.Known() || strings.Contains(w.Text, "dev/") }
	image := slices.IndexFunc(c.operands, func(w effects.Word) bool { return wordlist.Among(path.Ext(w.Text), ".img .raw .iso") })
	if image >= 0 && !slices.ContainsFunc(c.operands, mayBeDevice) {
		c.apply(c.operands[image], tagEdit)
		return
	}
	c.Risks.AddWorded(risk.SystemDisk, risk.Words{Does: "overwrites a disk, and all that is on it"})
}

// partitionDisk has no risk if each option and command only prints the table.
func partitionDisk(c *command) {
	const (
		listing = "-l --list --list-details -p --print --dump --json -F --list-free --show-size --list-types --verify"
		neutral = "-s --script -m --machine -u"
	)
	lists := c.has(listing) || c.hasOperandAmong(len(c.Operands), "print")
	changes := slices.ContainsFunc(c.given, func(g given) bool { return !g.is(listing + " " + neutral) }) ||
		slices.ContainsFunc(c.operands, func(w effects.Word) bool {
			return !strings.HasPrefix(w.Text, "/dev/") && !wordlist.Among(w.Text, "print free all unit s B MB MiB GB GiB")
		})
	loadsBackup := c.name == "sgdisk" && c.has("-l")
	if !lists || changes || loadsBackup {
		overwriteDisk(c)
	}
}

func destroyVolume(c *command) {
	c.Risks.AddWorded(risk.SystemDisk, risk.Words{Does: "destroys a volume, or the data on it"})
}

func manageVolumes(c *command) {
	var destroys bool
	switch c.name {
	case "zfs":
		destroys = c.hasOperandAmong(1, "destroy rollback")
	case "zpool":
		destroys = c.hasOperandAmong(1, "destroy create labelclear")
	case "cryptsetup":
		destroys = c.hasOperandAmong(1, "luksformat erase lukserase lukskillslot luksremovekey luksheaderrestore reencrypt")
	case "btrfs":
		destroys = c.hasOperandAmong(2, "delete del remove")
	case "nvme":
		destroys = c.hasOperandAmong(1, "format sanitize delete-ns write write-zeroes write-uncor dsm")
	case "asr":
		destroys = c.hasOperandAmong(1, "restore")
	}
	if destroys {
		destroyVolume(c)
	}
	if c.has("--dump-master-key --dump-volume-key") {
		c.Prints = effects.Secret
	}
}

// manageMacDisks covers diskutil, whose verb may follow "quiet" and a group such as "apfs".
func manageMacDisks(c *command) {
	const verbs = `erasedisk erasevolume eraseoptical reformat zerodisk randomdisk secureerase partitiondisk
		splitpartition mergepartitions resetfusion delete deletecontainer deletevolume deletevolumegroup deletesnapshot`
	if c.hasOperandAmong(3, verbs) {
		destroyVolume(c)
	}
}

// showPassword covers pass, which shows the entry that it is given unless that is one of its commands.
func showPassword(c *command) {
	const others = `init ls list find search insert add edit rm remove delete mv rename cp copy git help version sync
		audit config recipients mounts`
	c.applyUsages([]usage{{"rm|remove|delete", risk.DataDestroy, "deletes stored passwords"}})
	onlyLists := len(c.operands) == 0 || len(c.operands) == 1 && c.operands[0].Text == "show"
	if !onlyLists && !c.has("--clip") && !c.hasOperandAmong(1, others) {
		c.Prints = effects.Secret
	}
}

// readPasswordStore covers the stores whose verb says whether they print a secret.
func readPasswordStore(c *command) {
	listsItems := c.name == "bw" && c.hasOperandAmong(2, "items")
	printsSession := c.name == "bw" && c.hasOperandAmong(1, "unlock")
	toClipboard := c.has("--clip --clipboard")
	reads := c.hasOperandAmong(1, "get show export print pipe read cat decrypt") && !toClipboard
	if reads || listsItems || printsSession {
		c.Prints = effects.Secret
	}
}
