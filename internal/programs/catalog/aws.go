package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

var awsUsages = []usage{
	{"ssm get-parameter* --with-decryption", risk.SecretPrint, ""},
	{"configure get *secret*|*token*", risk.SecretPrint, ""},
	{"apigateway get-api-key* --include-value*", risk.SecretPrint, ""},
	{"* assume-*|get-login|get-token|get-*-token|get-*-token-for-*|generate-*auth-token", risk.SecretPrint, ""},
	{"* get-session-endpoint", risk.SecretPrint, ""},
	{"* get-credentials*|get-*-credentials|get-cluster-credentials*|get-*-password", risk.SecretPrint, ""},
	{"* get-*-access-details", risk.SecretPrint, ""},
	{"* get-*-presigned-url", risk.SecretPrint, ""},
	{"* generate-embed-url-*|get-*-embed-url", risk.SecretPrint, ""},
	{"acm export-certificate", risk.SecretPrint, ""},
	{"amplifybackend get-backend-auth", risk.SecretPrint, ""},
	{"amplifyuibuilder exchange-code-for-token|refresh-token", risk.SecretPrint, ""},
	{"bedrock-agentcore get-resource-api-key", risk.SecretPrint, ""},
	{"cloudfront|s3 sign|presign", risk.SecretPrint, ""},
	{"codecommit credential-helper", risk.SecretPrint, ""},
	{"codepipeline get-*job-details|poll-for-jobs|list-webhooks", risk.SecretPrint, ""},
	{"cognito-identity get-open-id-token*", risk.SecretPrint, ""},
	{"cognito-idp *initiate-auth|*respond-to-auth-challenge|describe-user-pool-client", risk.SecretPrint, ""},
	{"cognito-idp describe-identity-provider", risk.SecretPrint, ""},
	{"configure export-credentials", risk.SecretPrint, ""},
	{"datazone get-connection", risk.SecretPrint, ""},
	{"directconnect describe-virtual-interfaces", risk.SecretPrint, ""},
	{"ec2 get-password-data|describe-vpn-connections|get-vpn-connection-device-sample-*", risk.SecretPrint, ""},
	{"ec2 export-verified-access-*", risk.SecretPrint, ""},
	{"finspace get-kx-connection-string", risk.SecretPrint, ""},
	{"finspace-data reset-user-password", risk.SecretPrint, ""},
	{"gamelift get-compute-access|get-instance-access|request-upload-credentials", risk.SecretPrint, ""},
	{"iam create-access-key|reset-service-specific-credential", risk.SecretPrint, ""},
	{"iotsecuretunneling open-tunnel|rotate-tunnel-access-token", risk.SecretPrint, ""},
	{"ivs|ivs-realtime *get-stream-key|*get-channel|get-ingest-configuration", risk.SecretPrint, ""},
	{"kinesis-video-signaling get-ice-server-config", risk.SecretPrint, ""},
	{"kms decrypt|generate-data-key|generate-data-key-pair|derive-shared-secret", risk.SecretPrint, ""},
	{"lightsail download-default-key-pair|get-bucket-access-keys", risk.SecretPrint, ""},
	{"mediapackage describe-channel|list-channels|rotate-*-credentials", risk.SecretPrint, ""},
	{"payment-cryptography* export-key|decrypt-data", risk.SecretPrint, ""},
	{"pcs register-compute-node-group-instance", risk.SecretPrint, ""},
	{"route53domains retrieve-domain-auth-code|transfer-domain-to-another-aws-account", risk.SecretPrint, ""},
	{"s3control get-data-access", risk.SecretPrint, ""},
	{"secretsmanager get-secret-value|batch-get-secret-value", risk.SecretPrint, ""},
	{"sso-oidc register-client", risk.SecretPrint, ""},
	{"wickr get-oidc-info|*-opentdf-config|register-oidc-config", risk.SecretPrint, ""},
	{"bedrock-agentcore|connect|datazone process-payment|get-prompt-file|list-connections", risk.SecretPrint, ""},
	{"devops-agent|eks associate-service|register-cluster", risk.SecretPrint, ""},
	{"ivs|kms|wafv2 get-stream-session|generate-random|list-api-keys", risk.SecretPrint, ""},
	{"workspaces-thin-client get-environment|list-environments", risk.SecretPrint, ""},

	{"* create-key-pair|create-token*|create-*-token|create-o-auth2-token*", issuesCredential, changesCloud},
	{"* create-*presigned-*url|create-*-registry-login", issuesCredential, changesCloud},
	{"s3api create-session", issuesCredential, changesCloud},
	{"datazone|devops-agent create-connection|update-connection|update-association", issuesCredential, changesCloud},
	{"directconnect allocate-*-interface|associate-*-interface|create-*-interface", issuesCredential, changesCloud},
	{"directconnect create-bgp-peer|update-virtual-interface-attributes", issuesCredential, changesCloud},
	{"directconnect delete-bgp-peer", risk.InfraDestroy | risk.SecretPrint, deletesInCloud},
	{"ivs*|mediapackage create-channel|update-channel|update-ingest-*|configure-logs", issuesCredential, changesCloud},
	{"workspaces-thin-client create-environment|update-environment", issuesCredential, changesCloud},
	{"cognito-idp create-user-pool-client|update-user-pool-client", issuesCredential, changesCloud},
	{"ec2 create-vpn-connection|modify-vpn-connection*|modify-vpn-tunnel-*", issuesCredential, changesCloud},
	{"gamelift create-build", issuesCredential, changesCloud},
	{"iam create-service-specific-credential|create-virtual-mfa-device", issuesCredential, changesCloud},
	{"iot* create-keys-and-certificate|create-provisioning-claim", issuesCredential, changesCloud},
	{"iot* create-provisioning-profile", issuesCredential, changesCloud},
	{"ivs* create-stream-key|create-ingest-configuration|create-stage", issuesCredential, changesCloud},
	{"lightsail create-bucket-access-key", issuesCredential, changesCloud},
	{"pca-connector-scep create-challenge", issuesCredential, changesCloud},
	{"ssm create-activation", issuesCredential, changesCloud},
	{"apigateway|appsync|wafv2 create-api-key", issuesCredential, changesCloud},
	{"codebuild|codepipeline create-webhook|update-webhook|put-webhook", issuesCredential, changesCloud},

	{"configure", 0, ""},
	{"s3 rm|rb", losesCloudData, deletesObjects},
	{"s3 sync * s3://* --delete", losesCloudData, deletesExtra},
	{"s3 sync --delete", risk.FilesDelete, "deletes the files that the source lacks"},
	{"s3api delete-bucket|delete-object|delete-objects", losesCloudData, deletesObjects},
	{"* delete-db-instance|delete-db-cluster|delete-*snapshot|delete-table", losesCloudData, deletesCloudDB},
	{"* delete-volume|delete-file-system|delete-backup|delete-database", losesCloudData, deletesCloudDB},
	{"sqs purge-queue", losesCloudData, "deletes every message of a queue"},
	{"sqs delete-message*", 0, ""},
	{"* batch-delete-*|admin-delete-*|deregister-*|" + deletingVerbs, risk.InfraDestroy, deletesInCloud},
	{"* release-address|release-static-ip|release-hosts|release-phone-number", risk.InfraDestroy, deletesInCloud},
	{"* dispose-*|rebuild-environment|rebuild-workspaces", risk.InfraDestroy, deletesInCloud},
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
	{"autoscaling", "describe-*", "describe-launch-configurations describe-lifecycle-hooks"},
	{"ecs", "describe-* list-*", "describe-*task-definition describe-tasks describe-express-* *-service-revisions"},
	{"ecr", "describe-* list-* get-*-policy get-lifecycle-policy-preview", ""},
	{
		"lambda", "list-* get-alias get-policy get-account-settings get-function-concurrency get-event-source-mapping",
		"list-functions list-versions-by-function",
	},
	{"iam", "list-* get-* simulate-*", "get-saml-provider list-virtual-mfa-devices"},
	{"logs", "describe-* list-* get-log-events get-log-record get-query-results filter-log-events tail", ""},
	{"cloudwatch", "describe-* list-* get-metric-data get-metric-statistics get-dashboard get-insight-rule-report", ""},
	{"cloudtrail", "describe-* list-* lookup-events get-trail get-trail-status", ""},
	{
		"cloudformation", "describe-* list-* get-stack-policy",
		`describe-stacks describe-*events describe-change-set describe-stack-set describe-stack-instance
			describe-stack-resource *-resource-drifts describe-generated-template`,
	},
	{"route53", "list-* get-* test-dns-answer", ""},
	{"athena", "list-* get-* batch-get-*", "get-session* get-resource-dashboard get-data-catalog"},
	{"sns sqs", "list-* get-queue-url get-queue-attributes get-topic-attributes get-sms-* get-data-protection-policy", ""},
	{"secretsmanager kms acm", "describe-* list-* get-resource-policy get-key-policy get-key-rotation-status", ""},
	{
		"ssm", "describe-* list-* get-patch-baseline get-connection-status get-ops-item",
		`describe-association describe-maintenance-window-*task* list-association-versions list-command*
			describe-automation-* describe-document describe-effective-instance-associations`,
	},
	{"events", "describe-* list-*", "describe-connection list-targets-by-rule"},
	{
		"cognito-idp", "describe-* list-*",
		"describe-user-pool-client describe-identity-provider *-user-import-job* list-*-secrets",
	},
	{"ce", "get-* list-* describe-*", ""},
	{"service-quotas resourcegroupstaggingapi", "get-* list-*", ""},
	{"stepfunctions", "list-*", ""},
	{"eks", "describe-* list-*", "describe-addon describe-cluster"},
	{"elbv2", "describe-* list-*", "describe-listeners describe-rules"},
	{"rds", "describe-* list-*", "describe-option-groups describe-db-proxy-target-groups"},
	{"redshift", "describe-* list-*", "describe-authentication-profiles"},
	{"wafv2", "describe-* list-*", "list-api-keys"},
	{"codebuild", "describe-* list-*", "list-command-executions-for-sandbox"},
	{"dynamodb elb kinesis elasticache efs organizations ses sesv2 backup bedrock", "describe-* list-*", ""},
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
	noteOpenAccess(c)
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

// awsFiles records the files that arguments name by file://, and the file that receives a response.
func awsFiles(c *command) {
	if c.Fits("s3api|lambda|*-runtime get-object|invoke|invoke-model|invoke-endpoint") {
		for _, operand := range c.Operands[2:] {
			if !operand.MayBeValue {
				c.Apply(operand.Word, tag.Out)
			}
		}
	}
	for _, arg := range c.Args {
		for _, scheme := range [...]string{"file://", "fileb://"} {
			if _, file, found := strings.Cut(arg.Text, scheme); found {
				c.Apply(effects.Word{Text: file}, tag.Read)
			}
		}
	}
}
