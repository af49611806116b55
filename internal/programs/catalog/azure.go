package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

var azureUsages = []usage{
	{"keyvault secret show|download", risk.SecretPrint, ""},
	{"containerapp secret show", risk.SecretPrint, ""},
	{"staticwebapp secrets list", risk.SecretPrint, ""},
	{"... credential reset|renew", risk.SecretPrint, ""},
	{"... show-secret|regenerate-keys", risk.SecretPrint, ""},
	{"storage message clear", losesCloudData, "deletes every message of a queue"},
	{"redis flush", risk.DataDestroy, "deletes every key of a cache"},
	{"sql db show-connection-string", 0, ""}, // it has placeholders
	{"... get-access-token|list-keys|show-connection-string|list-connection-strings", risk.SecretPrint, ""},
	{"... list-publishing-*|generate-sas|create-for-rbac", risk.SecretPrint, ""},
	{"... keys|credential|admin-key|appsettings|connection-string list|show", risk.SecretPrint, ""},
	{"acr login --expose-token|-t", risk.SecretPrint, ""},
	{"... list-credentials|list-read-only-keys|list-auth-key|list-content-keys|get-shared-keys", risk.SecretPrint, ""},
	{"... get-encryption-key|get-sas-urls|grant-access", risk.SecretPrint, ""},
	{"... regenerate-key|regenerate-auth-key|regenerate-password|renew-key|renew-credentials", risk.SecretPrint, ""},
	{"... reset-credentials|reset-api-key", risk.SecretPrint, ""},
	{"... credential generate|regenerate", risk.SecretPrint, ""},
	{"... keys|key|admin-key regenerate|renew", risk.SecretPrint, ""},
	{"... query-key|shared-key list|show|reset", risk.SecretPrint, ""},
	{"... connection list-configuration", risk.SecretPrint, ""},
	{"eventgrid|signalr|webpubsub ... key list|show", risk.SecretPrint, ""},
	{"iot hub|dps policy list|show", risk.SecretPrint, ""},
	{"keyvault key decrypt", risk.SecretPrint, ""},
	{"network express-route auth list|show", risk.SecretPrint, ""},
	{"webapp log show", risk.SecretPrint, ""},
	{"acr token create", issuesCredential, changesCloud},
	{"search query-key create", issuesCredential, changesCloud},
	{"keyvault secret set", issuesCredential, changesCloud},
	{"functionapp ... keys set", issuesCredential, changesCloud},
	{"config|extension|account|bicep|devops|boards|repos|pipelines ... create|update|set|upgrade", 0, ""},
	{"config|extension", 0, ""},
	{"storage ... " + deletingVerbs, losesCloudData, deletesObjects},
	{"sql|postgres|mysql|cosmosdb ... db|database|server|flexible-server delete", losesCloudData, deletesCloudDB},
	{"disk|snapshot|cosmosdb|redis delete", losesCloudData, deletesCloudDB},
	{"group delete", risk.InfraDestroy, "deletes a resource group and everything in it"},
	{"... " + deletingVerbs, risk.InfraDestroy, deletesInCloud},
	{"acr build !--no-push", risk.Publish, pushesImage},
	{"... deploy|up|create|update|set|scale|upgrade|swap|config-zip", risk.InfraChange, changesCloud},
	{"... stop|restart|deallocate", risk.InfraChange, changesCloud},
}

const (
	// azureGroups are the services whose reading commands cloud-read covers. Those whose records hold an app's
	// variables or a deployment's outputs are left out.
	azureGroups = `account group resource provider tag lock policy role ad identity advisor monitor vm vmss disk snapshot
		image sshkey aks acr storage network webapp functionapp appservice keyvault sql postgres mysql cosmosdb redis
		servicebus eventhubs cognitiveservices apim boards repos pipelines devops`
	azureReads = "list show exists list-* show-usage get-instance-view get-versions get-upgrades"
	// azureLogs are the commands that read logs, with slashes between their words.
	azureLogs = "monitor/log-analytics/query container/logs containerapp/logs/show webapp/log/tail"
	// azureSecretWords mark the commands that print a credential or a service's settings.
	azureSecretWords = `*key *keys *credential* *secret* *settings config *connection-string* *token* *publishing* *sas
		*password* variable* env task taskrun auth component vpn-* p2s-* vnet-gateway express-route route-filter
		virtual-appliance connection-monitor run-command nv webhook action-group builder function entity`
	// azureSettings are further such commands, with slashes between their words.
	azureSettings = `group/deployment/* resource/show vm*/extension/list vm*/extension/show */deployment/user/*
		*/deployment/source/* */application/list`
	// azurePositionals take further operands, of which "list" may be one.
	azurePositionals = "build run pack create update set delete invoke"
)

func azure(c *command) {
	noteOpenAccess(c)
	words := commandWordsOf(c)
	c.Operation = len(words)
	c.Facts |= effects.OperationIsPrefix
	saysDelete := func(w effects.Word) bool { return wordlist.Matches(w.Text, "*delete *DELETE") }
	if c.Fits("rest") && slices.ContainsFunc(c.Args, saysDelete) {
		c.ApplyUsage(usage{Risks: risk.InfraDestroy, Does: deletesInCloud})
	}
	if c.Fits("... download|backup|get-credentials") {
		applyOutputs(c, c.Values("--file"), c.Fits("... get-credentials"))
	}
	if azureOnlyReads(words) && !azureNamesHost(c) {
		allowCloudRead(c)
	}
}

func azureOnlyReads(words []string) bool {
	if len(words) < 2 {
		return slices.Equal(words, []string{"version"})
	}
	name := strings.Join(words, "/")
	if wordlist.Matches(name, azureLogs) {
		return true
	}
	if wordlist.Matches(name, azureSettings) {
		return false
	}
	verb := words[len(words)-1]
	if !wordlist.Among(words[0], azureGroups) || !wordlist.Matches(verb, azureReads) {
		return false
	}
	return !slices.ContainsFunc(words[1:], func(word string) bool {
		return wordlist.Matches(word, azureSecretWords) || wordlist.Among(word, azurePositionals)
	})
}

// azureNamesHost reports whether an argument may send the request to a host of its own choice.
func azureNamesHost(c *command) bool {
	isRegistry := c.Fits("acr") && strings.Contains(c.LastValue("--name", "").Text, ".")
	return isRegistry || c.SwitchedOn("--*endpoint*|--conn*|--*-url|--*-uri|--suffix")
}
