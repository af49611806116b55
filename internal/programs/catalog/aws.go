package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

var awsUsages = []usage{
	{"sts get-session-token|get-federation-token|get-*-token|assume-*", risk.SecretPrint, ""},
	{"secretsmanager get-secret-value|batch-get-secret-value", risk.SecretPrint, ""},
	{"ssm get-parameter* --with-decryption", risk.SecretPrint, ""},
	{"configure export-credentials", risk.SecretPrint, ""},
	{"configure get *secret*|*token*", risk.SecretPrint, ""},
	{"iam create-access-key", risk.SecretPrint, ""},
	{"kms decrypt", risk.SecretPrint, ""},
	{"apigateway get-api-key* --include-value*", risk.SecretPrint, ""},
	{"* get-login|get-login-password|get-token|get-*-token|generate-db-auth-token", risk.SecretPrint, ""},
	{"* get-role-credentials|get-cluster-credentials*|get-credentials*|get-password-data", risk.SecretPrint, ""},

	{"configure", 0, ""},
	{"s3 rm|rb", losesCloudData, deletesObjects},
	{"s3 sync * s3://* --delete", losesCloudData, deletesExtra},
	{"s3 sync --delete", risk.FilesDelete, "deletes the files that the source lacks"},
	{"s3api delete-bucket|delete-object|delete-objects", losesCloudData, deletesObjects},
	{"* delete-db-instance|delete-db-cluster|delete-*snapshot|delete-table", losesCloudData, deletesCloudDB},
	{"* delete-volume|delete-file-system|delete-backup|delete-database", losesCloudData, deletesCloudDB},
	{"sqs purge-queue", losesCloudData, "deletes every message of a queue"},
	{"sqs delete-message*", 0, ""},
	{"* batch-delete-*|admin-delete-*|deregister-*|release-address|" + deletingVerbs, risk.InfraDestroy, deletesInCloud},
	{"* schedule-key-deletion|close-account", risk.InfraDestroy, deletesInCloud},

	// These move an application's data, or change only this machine.
	{"* put-object|put-item|update-item|put-record*|put-*events|put-metric-data|stop-query*|update-kubeconfig", 0, ""},
	{"* deploy|execute-change-set|run-instances|create-*|update-*|modify-*|put-*", risk.InfraChange, changesCloud},
	{"* change-resource-record-sets|set-desired-capacity", risk.InfraChange, changesCloud},
	{"* stop-*|reboot-*|restore-*|attach-*|detach-*|authorize-*|revoke-*|disable-*", risk.InfraChange, changesCloud},
}

// An awsService has wildcards for the operations that only describe or list. The exceptions print a credential or
// settings such as a function's variables, or write a file.
type awsService struct{ names, reads, except string }

var awsServices = [...]awsService{
	{"sts", "get-caller-identity get-access-key-info", ""},
	{"configure", "list-profiles", ""},
	{"s3", "ls", ""},
	{"s3api", "list-* head-* get-bucket-* get-public-access-block get-object-acl get-object-tagging", ""},
	{
		"ec2", "describe-*", `describe-instance-attribute describe-launch-template-versions describe-spot-*-requests
			describe-vpn-connections describe-verified-access-trust-providers describe-*-tasks`,
	},
	{"autoscaling", "describe-*", "describe-launch-configurations"},
	{"ecs", "describe-* list-*", "describe-*task-definition describe-tasks describe-express-gateway-service"},
	{"ecr", "describe-* list-* get-*-policy get-lifecycle-policy-preview", ""},
	{
		"lambda", "list-* get-alias get-policy get-account-settings get-function-concurrency get-event-source-mapping",
		"list-functions list-versions-by-function",
	},
	{"iam", "list-* get-* simulate-*", "get-saml-provider"},
	{"logs", "describe-* list-* get-log-events get-log-record get-query-results filter-log-events tail", ""},
	{"cloudwatch", "describe-* list-* get-metric-data get-metric-statistics get-dashboard get-insight-rule-report", ""},
	{"cloudtrail", "describe-* list-* lookup-events get-trail get-trail-status", ""},
	{"cloudformation", "describe-* list-* get-stack-policy get-template-summary", ""},
	{"route53", "list-* get-* test-dns-answer", ""},
	{"athena", "list-* get-* batch-get-*", "get-session-endpoint get-resource-dashboard"},
	{"sns sqs", "list-* get-queue-url get-queue-attributes get-topic-attributes get-sms-* get-data-protection-policy", ""},
	{"secretsmanager kms acm", "describe-* list-* get-resource-policy get-key-policy get-key-rotation-status", ""},
	{
		"ssm", "describe-* list-* get-patch-baseline get-connection-status get-ops-item",
		"describe-association describe-maintenance-window-*task* list-association-versions list-commands",
	},
	{"events", "describe-* list-*", "describe-connection"},
	{
		"cognito-idp", "describe-* list-*",
		"describe-user-pool-client describe-identity-provider *-user-import-job* list-*-secrets",
	},
	{"ce", "get-* list-* describe-*", ""},
	{"service-quotas resourcegroupstaggingapi", "get-* list-*", ""},
	{"stepfunctions", "list-*", ""},
	{
		`rds dynamodb eks elb elbv2 kinesis elasticache efs organizations redshift ses sesv2 backup wafv2 bedrock
			codebuild`, "describe-* list-*", "",
	},
}

func aws(c *command) {
	c.Operation = min(2, len(c.Positional))
	if c.Operation < 2 {
		c.Facts |= effects.OperationIsPrefix
	}
	words := commandWordsOf(c)
	if len(words) == len(c.Positional) && isAWSHelp(words) {
		c.Risks, c.Prints = risk.Found{}, effects.AnyOutput
		allowCloudRead(c)
		return
	}
	if len(words) >= 2 && awsOnlyReads(words[0], words[1]) {
		allowCloudRead(c)
	}
	if c.Fits("s3 cp|mv|sync") {
		bucketCopy(c, c.Positional[2:])
	}
	awsFiles(c)
	readQueries(c)
}

// isAWSHelp reports whether words are [SERVICE [OPERATION]] help. A service that is not listed may be a user's alias.
func isAWSHelp(words []string) bool {
	if len(words) == 0 || len(words) > 3 || words[len(words)-1] != "help" {
		return false
	}
	return len(words) == 1 || awsServiceNamed(words[0]).names != ""
}

func awsOnlyReads(name, operation string) bool {
	service := awsServiceNamed(name)
	return wordlist.Matches(operation, service.reads) && !wordlist.Matches(operation, service.except)
}

// awsServiceNamed returns the zero value for a service that is not listed.
func awsServiceNamed(name string) awsService {
	for _, service := range awsServices {
		if wordlist.Among(name, service.names) {
			return service
		}
	}
	return awsService{}
}

// awsFiles records the files that arguments name by file://.
func awsFiles(c *command) {
	for _, arg := range c.Args {
		for _, scheme := range [...]string{"file://", "fileb://"} {
			if _, file, found := strings.Cut(arg.Text, scheme); found {
				c.Apply(effects.Word{Text: file}, tag.Read)
			}
		}
	}
}
