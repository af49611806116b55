package main

// commands lists the subcommands in the order that help shows them.
func commands() []command {
	return []command{
		// Rules.
		checkCommand(),
		trustCommand(),
		rulesCommand(),
		lintCommand(),
		testCommand(),
		importCommand(),
		runCommand(),

		// Approvals and the journal.
		approveCommand(),
		rejectCommand(),
		approvalsCommand(),
		logCommand(),
		suggestCommand(),
		replayCommand(),
		statsCommand(),

		// Copies.
		undoCommand(),

		// Set-up.
		initCommand(),
		installCommand(),
		uninstallCommand(),
		doctorCommand(),
		completionCommand(),
	}
}
