package catalog

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

var mavenUsages = []usage{
	{"... flyway:clean|liquibase:dropAll", risk.DataDestroy, dropsTables},
	{"... deploy|*:deploy|*:deploy-file|site-deploy|release:perform|nexus-staging:release", risk.Publish, ""},
	{"... jib:build|docker:push", risk.Publish, pushesImage},
}

// maven allows phases and a few goals. Any other goal fetches the plug-in that it names.
func maven(c *command) {
	const goals = `site dependency:tree dependency:list dependency:analyze dependency:resolve help:active-profiles
		spotless:check spotless:apply checkstyle:check jacoco:report surefire:test javadoc:javadoc`
	onlyTasks(c, goals, func(phase effects.Word) bool { return isRoutine(phase) && !strings.Contains(phase.Text, ":") })
	onlyTestProperties(c)
}

func gradle(c *command) {
	const reports = "tasks projects help dependencies dependencyInsight buildEnvironment javadoc detekt spotlessApply"
	onlyTasks(c, "", func(task effects.Word) bool {
		return isRoutine(task) || task.Known() && wordlist.Among(lastPart(task, ":"), reports)
	})
	onlyTestProperties(c)
	for _, task := range c.Positional {
		jvmTaskRisks(c, lastPart(task, ":"))
	}
}

// sbt reads a whole command from each word, so only a task's name is allowed, or the tests that testOnly is to run.
func sbt(c *command) {
	onlyTasks(c, "scalafmt scalafmtAll dependencyTree", func(command effects.Word) bool {
		task, tests, _ := strings.Cut(command.Text, " ")
		isPlain := !strings.ContainsFunc(command.Text, func(r rune) bool {
			return !ascii.IsAlphanumeric(r) && !strings.ContainsRune("_./*+ ", r)
		})
		return isPlain && isRoutine(effects.Word{Text: task}) && (tests == "" || strings.HasSuffix(task, "testOnly"))
	})
	onlyTestProperties(c)
	for _, commands := range c.Positional {
		for command := range strings.SplitSeq(commands.Text, ";") {
			jvmTaskRisks(c, strings.Trim(lastPart(effects.Word{Text: command}, "/"), "+ "))
		}
	}
}

// lastPart returns a task's name without those of the projects before it.
func lastPart(task effects.Word, separator string) string {
	return task.Text[strings.LastIndex(task.Text, separator)+1:]
}

// jvmTaskRisks covers the tasks of the usual plug-ins of Gradle and sbt.
func jvmTaskRisks(c *command, task string) {
	const publishes = "publish* uploadArchives jib closeAndRelease* ci-release sonatype*Release sonaRelease"
	switch {
	case wordlist.Matches(task, "publish*Local* publishM2"):
	case wordlist.Matches(task, publishes):
		c.Risks.Add(risk.Publish)
	case wordlist.Matches(strings.ToLower(task), "flywayclean dropall liquibasedropall"):
		c.ApplyUsage(usage{Risks: risk.DataDestroy, Does: dropsTables})
	}
}

// onlyTestProperties allows the system properties that choose tests. Another may hold options for the JVM.
func onlyTestProperties(c *command) {
	const properties = `test it.test skipTests skipITs maven.test.skip groups excludedGroups failIfNoTests includes
		verbose surefire.failIfNoSpecifiedTests checkstyle.skip jacoco.skip spotless.check.skip`
	for _, property := range c.Values("-D") {
		if name, _, _ := strings.Cut(property.Text, "="); !wordlist.Among(name, properties) {
			c.WithdrawPresets()
		}
	}
}

// ktlint takes patterns, and has commands that install git hooks.
func ktlint(c *command) {
	if c.Fits("... install*|applyTo*|generateEditorConfig|@*") {
		c.WithdrawPresets()
	}
	for i := range c.Files {
		splitPattern(&c.Files[i])
	}
	worksOnlyOn(c, "*.kt *.kts")
}
