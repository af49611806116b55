package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

var gcloudUsages = []usage{
	{"... print-access-token|print-identity-token|print-refresh-token|config-helper", risk.SecretPrint, ""},
	{"... secrets versions access !--out-file", risk.SecretPrint, ""},
	{"... get-key-string|get-auth-string|generate-login-token|fetch-read-*token", risk.SecretPrint, ""},
	{"... reset-windows-password|reset-admin-password|reset-secret", risk.SecretPrint, ""},
	{"... generate-provider-access-token|reset-password|sign-jwt|sign-url|create-auth-token", risk.SecretPrint, ""},
	{"... credentials|auth-tokens describe", risk.SecretPrint, ""},
	{"... oauth-clients describe|list", risk.SecretPrint, ""},
	{"... anthos auth token", risk.SecretPrint, ""},
	{"config get|get-value|list *password*|*token*", risk.SecretPrint, ""},
	{"... hmac|api-keys|user-creds|oauth-clients|tokens create", issuesCredential, changesCloud},
	{"config|components|auth|topic", 0, ""},
	{"... storage ... rm|delete", losesCloudData, deletesObjects},
	{"... storage rsync --delete-unmatched-destination-objects", losesCloudData, deletesExtra},
	{"... sql|spanner|firestore|bigtable|alloydb|redis|disks|snapshots ... delete", losesCloudData, deletesCloudDB},
	{"... sql backups|instances restore|restore-backup", risk.DataDestroy, "overwrites the database with a backup"},
	{"... logs delete", risk.InfraDestroy, "deletes every entry of a log"},
	{"... bulk-delete|undeploy|undeploy-*|" + deletingVerbs, risk.InfraDestroy, deletesInCloud},
	{"... deploy|create|update|update-*|patch|replace|resize|upgrade", risk.InfraChange, changesCloud},
	{"... stop|reset|restart|disable|rollback|set-*|add-iam-policy-binding", risk.InfraChange, changesCloud},
	{"... record-sets transaction execute", risk.InfraChange, changesCloud},
}

// gcloudGroups are the words that may come before a reading verb. Names follow the verb, so after any other word
// "list" may be the name of what is deleted.
const gcloudGroups = `alpha beta compute instances disks snapshots images regions zones networks subnets addresses
	routers routes firewall-rules forwarding-rules backend-services health-checks url-maps ssl-certificates
	machine-types instance-groups managed operations container clusters node-pools projects organizations folders
	resource-manager iam roles service-accounts services revisions run jobs executions functions app versions storage
	buckets objects sql databases backups secrets dns managed-zones record-sets artifacts repositories packages docker
	tags pubsub topics subscriptions kms keyrings keys logging logs sinks billing accounts certificate-manager
	certificates trust-configs maps network-security server-tls-policies gateway-security-policies config
	configurations components auth`

const (
	// gcloudSettings are the groups whose full records hold variables, metadata, headers, a client key or a push
	// address. Their default tables do not, but subscriptions have no table.
	gcloudSettings = "run functions app clusters node-pools instances managed backend-services url-maps subscriptions"
	// gcloudPlainFields are fields that hold none of those.
	gcloudPlainFields = `name id zone region location status state url uri topic machineType creationTimestamp core
		project account networkInterfaces networkIP accessConfigs natIP currentMasterVersion connectionName
		databaseVersion ipAddresses ipAddress`
)

func gcloud(c *command) {
	c.Operation = min(2, len(c.Positional))
	if c.Fits("storage cp|mv|rsync") {
		bucketCopy(c, c.Positional[2:])
	}
	if c.Fits("... sql connect") {
		sqlClient(c)
	}
	if c.Fits("... execute-sql|ddl") {
		readQueries(c)
	}
	if c.Fits("... compute ssh") {
		gcloudSSH(c)
	}
	noteOpenAccess(c)
	gcloudOutputs(c)
	words := commandWordsOf(c)
	verbAt := slices.IndexFunc(words, func(word string) bool { return !wordlist.Among(word, gcloudGroups) })
	if verbAt < 0 {
		c.Facts |= effects.OperationIsPrefix
		return
	}
	c.Operation = verbAt + 1
	if gcloudOnlyReads(c, words[:verbAt], words[verbAt]) {
		allowCloudRead(c)
	}
}

func gcloudOnlyReads(c *command, groups []string, verb string) bool {
	in := func(names string) bool {
		return slices.ContainsFunc(groups, func(group string) bool { return wordlist.Among(group, names) })
	}
	switch {
	case len(groups) == 0:
		return wordlist.Among(verb, "version help")
	case in("docker") && !in("artifacts"): // gcloud docker hands its arguments to docker
		return false
	case in("logs logging") && verb == "read":
		return true
	case in("auth"):
		return verb == "list"
	case in("config") && verb == "list": // all properties include the proxy's password
		isNarrow := in("configurations") || c.Fits("config list project|account|core/*|compute/*")
		return gcloudShowsPlainFields(c) || isNarrow && !c.Has("--format")
	case in("config"):
		return wordlist.Among(verb, "get get-value")
	case verb == "get-iam-policy":
		return true
	case in(gcloudSettings):
		isTable := verb == "list" && !c.Has("--format") && !in("subscriptions")
		return isTable || wordlist.Among(verb, "list describe") && gcloudShowsPlainFields(c)
	default:
		return wordlist.Among(verb, "list ls describe list-tags")
	}
}

// gcloudShowsPlainFields reports whether --format selects only plain fields, as value(name,status.url) does.
func gcloudShowsPlainFields(c *command) bool {
	style, rest, _ := strings.Cut(c.LastValue("--format", "").Text, "(")
	list, isClosed := strings.CutSuffix(rest, ")")
	fields := strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(" ,.[]0123456789", r) })
	isOther := func(field string) bool { return !wordlist.Among(field, gcloudPlainFields) }
	return wordlist.Among(style, "value get table csv") && isClosed && len(fields) > 0 &&
		!slices.ContainsFunc(fields, isOther)
}

// gcloudOutputs records the files that receive a secret.
func gcloudOutputs(c *command) {
	switch {
	case c.Fits("... secrets versions access"):
		applyOutputs(c, c.Values("--out-file"), true)
	case c.Fits("... kms *decrypt"):
		applyOutputs(c, c.Values("--plaintext-file"), true)
	case c.Fits("... service-accounts keys create"):
		at := slices.IndexFunc(c.Operands, func(o effects.Operand) bool { return o.Text == "create" })
		for _, operand := range c.Operands[at+1:] {
			if !operand.MayBeValue {
				applyOutputs(c, []effects.Word{operand.Word}, true)
			}
		}
	}
}

// gcloudSSH covers the two ways to give gcloud compute ssh a command other than --command.
func gcloudSSH(c *command) {
	if c.Dashes >= 0 {
		c.Start(c.Positional[c.Dashes:], effects.Remote)
	} else if !c.Has("--command --dry-run") {
		giveToRemoteShell(c, nil)
	}
}
