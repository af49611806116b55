package config

import (
	"permhook/internal/effects"
	"permhook/rules"
)

var presets = []Preset{
	{Name: effects.ReadOnlyName, Forms: effects.ReadOnly, Edits: NoEdits, rules: byForm,
		Summary: "allows readers, search, and the reading forms of git, gh, docker and kubectl"},
	{Name: effects.DevName, Forms: effects.Dev, ProjectPrograms: true, rules: byForm,
		Summary: "allows build, test and lint runners, which run the project's code"},
	{Name: effects.GitLocalName, Forms: effects.GitLocal, rules: byForm,
		Summary: "allows the git commands that neither publish nor discard work"},
	{Name: effects.CloudReadName, Forms: effects.CloudRead, rules: byForm,
		Summary: "allows the describing and listing forms of aws, gcloud and az"},
	{Name: effects.FileEditsName, Forms: effects.FileEdits, Edits: OrdinaryEdits, rules: byForm,
		FormsWithEdits: effects.ReadOnly, // a reader whose output goes to a file
		Summary:        "allows small commands that change ordinary files in the project"},
	{Name: "temp", Outside: true, Except: []string{"*.env", "*.env.*"}, rules: temp,
		Summary: "allows files in the system's temporary directories"},
	{Name: "outside-read", OnlyLiftsAsks: true, rules: outsideRead,
		Summary: "leaves reading outside the project to the host"},
	{Name: "secrets", rules: secrets,
		Summary: "keeps keys, credentials and env files from being shown or lost"},
	{Name: "dangerous", rules: dangerous,
		Summary: "asks before commands that destroy, publish, deploy or run unknown code"},
}

var byForm = []rules.Rule{{Effect: rules.Allow, Action: rules.Shell, Resource: "*"}}

var outsideRead = []rules.Rule{{Effect: rules.Pass, Action: rules.ExternalDirectory, Resource: "*"}}

var secrets = []rules.Rule{
	{Effect: rules.Ask, Action: rules.Shell, Limits: &rules.Limits{Risks: []string{"secret.print"}}},
	{Effect: rules.Ask, Action: rules.Read, Resource: SecretInSettings},
	{Effect: rules.Ask, Action: rules.Read, Resource: SecretAtStake},
	{Effect: rules.Ask, Action: rules.Edit, Resource: SecretAtStake},
	{Effect: rules.Deny, Action: rules.Read, Resource: SecretByName},
	{Effect: rules.Deny, Action: rules.Edit, Resource: SecretByName},
}

var dangerous = []rules.Rule{
	{Effect: rules.Ask, Action: rules.Shell, Limits: &rules.Limits{Risks: []string{
		"git.discard", "git.history", "git.push*", "files.delete", "data.*", "infra.*", "publish", "system.*", "code.*",
		"guess.destroy", "prod.change",
	}}},
	{Effect: rules.Ask, Action: rules.Edit, Resource: RunsLater},
}
