package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const (
	changesCloud   = "changes something in the cloud account"
	deletesInCloud = "deletes something in the cloud account"
	deletesObjects = "deletes stored objects or a bucket"
	deletesCloudDB = "deletes a database or a disk in the cloud account"

	// losesCloudData is both, so that a rule on either risk holds.
	losesCloudData = risk.InfraDestroy | risk.DataDestroy
)

// cloudPrograms are the command lines of the large clouds. The first three take abbreviated options.
var cloudPrograms = []program{
	{
		names: "aws", operands: "may...", traits: anyOption, hook: aws,
		options: `--profile= --region= --output= --query= --color= --no-cli-pager --no-paginate --no-sign-request
			--cli-read-timeout= --cli-connect-timeout= --endpoint-url=:no --ca-bundle=:no --no-verify-ssl:no --debug:no
			--cli-input-json=:no --cli-input-yaml=:no --cli-auto-prompt:no --with-decryption:no --include= --exclude=
			--include-value:no --include-values:no --recursive --delete --force --quiet --dry-run,--dryrun:rehearses
			--no-dry-run --generate-cli-skeleton=?:rehearses --query-string=:sql --sql=:sql --statement=:sql
			--command=:shell:elsewhere --version:alone`,
	},
	{
		names: "gcloud", operands: "may...", traits: anyOption, hook: gcloud,
		options: `--project= --account= --configuration= --region= --zone= --format= --filter= --limit= -q,--quiet
			--verbosity= --flags-file=:read:no --log-http:no --access-token-file=:read:load:no --trace-token=:no
			--impersonate-service-account=:no --command=:shell:elsewhere --dry-run:rehearses -h,--help --version:alone
			--billing-project= --flatten= --sql=:sql --ddl=:sql --decryption-keys=:no`,
	},
	{
		names: "az", operands: "may...", traits: anyOption, hook: azure,
		options: `--subscription= -g,--resource-group= -n,--name= -o,--output= --query= --only-show-errors --verbose
			--debug:no --file=:may:no --show-secrets:secret --show-values:secret --dryrun,--dry-run:rehearses
			--what-if:rehearses --command,--scripts=:shell:elsewhere -h,--help --version:alone`,
	},
	{names: "gsutil", options: "-m -q -o= -u= -i= -h=", operands: "may...", traits: namesTask, hook: gsutil},
	{
		names: "rclone s3cmd s5cmd azcopy", options: "-n,--dry-run:rehearses -h,--help", operands: "may...",
		traits: wholeNames | namesTask | takesAddresses,
		hook: func(c *command) {
			c.applyUsages([]usage{
				{"config show|dump", risk.SecretPrint, ""},
				{"delete|deletefile|purge|del|rm|remove|rb", risk.DataDestroy, deletesObjects},
				{"sync --delete|--delete-removed|--delete-destination", risk.DataDestroy, deletesExtra},
			})
			if c.name == "rclone" {
				c.applyUsages([]usage{{"sync", risk.DataDestroy, deletesExtra}})
			}
		},
	},
}

const deletesExtra = "deletes the objects that the source lacks"

func gsutil(c *command) {
	c.applyUsages([]usage{
		{"rm|rb|del|delete|remove", risk.DataDestroy, deletesObjects},
		{"rsync -d !-n", risk.DataDestroy, deletesExtra},
	})
	if fits(&c.Use, "cp|mv|rsync") {
		c.bucketCopy(c.operands[1:])
	}
}

// bucketCopy records the local files of a copy to or from a bucket.
func (c *command) bucketCopy(operands []effects.Word) {
	isBucket := func(w effects.Word) bool { return strings.Contains(w.Text, "://") }
	if len(operands) < 2 || c.rehearses() {
		return
	}
	if !isBucket(operands[0]) {
		c.apply(operands[0], tagRead|tagTree)
		return
	}
	// Operands after the target may be the values of unlisted options.
	if i := slices.IndexFunc(operands, func(w effects.Word) bool { return !isBucket(w) }); i == 1 {
		c.apply(operands[i], tagOut)
		c.apply(operands[i], tagOut|tagBelow)
	}
}

// commandWords returns the operands that surely name the operation: those before any that may be an option's value.
func (c *command) commandWords() []string {
	var words []string
	for _, operand := range c.Operands {
		if operand.MayBeValue || !operand.Known() {
			break
		}
		words = append(words, operand.Text)
	}
	return words
}

// allowCloudRead puts a command under cloud-read, unless an argument may name an endpoint or a file to send.
func (c *command) allowCloudRead() {
	for _, arg := range c.args {
		_, value, _ := strings.Cut(arg.Text, "=")
		namesFile := strings.HasPrefix(arg.Text, "@") || strings.HasPrefix(value, "@")
		if namesFile || mayNameHost(arg) && !isOwnAddress(arg) {
			return
		}
	}
	c.preset = effects.CloudRead
	c.Files = nil // its operands name resources
}

// isOwnAddress reports whether a word is the address of a bucket or a queue, which the cloud itself serves.
func isOwnAddress(word effects.Word) bool {
	scheme, rest, _ := strings.Cut(word.Text, "://")
	host, _, _ := strings.Cut(rest, "/")
	region := strings.TrimSuffix(strings.TrimPrefix(host, "sqs."), ".amazonaws.com")
	isQueue := scheme == "https" && host == "sqs."+region+".amazonaws.com" && !strings.ContainsAny(region, `.@?#:\`)
	return word.Known() && !strings.Contains(rest, "://") && (wordlist.Among(scheme, "s3 gs") || isQueue)
}
