package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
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
	// issuesCredential is a change whose response holds a credential.
	issuesCredential = risk.InfraChange | risk.SecretPrint
)

// cloudPrograms are the command lines of the large clouds. The first three take abbreviated options.
var cloudPrograms = []program{
	{
		Names: "aws",
		Options: `--profile= --region= --output= --query= --color= --no-cli-pager --no-paginate --no-sign-request
			--cli-read-timeout= --cli-connect-timeout= --endpoint-url=:no-preset --ca-bundle=:no-preset
			--no-verify-ssl:no-preset --debug:no-preset --cli-input-json=:no-preset --cli-input-yaml=:no-preset
			--cli-auto-prompt:no-preset --with-decryption:no-preset --include= --exclude= --include-value:no-preset
			--include-values:no-preset --recursive --delete --force --quiet --dry-run,--dryrun:rehearses --no-dry-run
			--generate-cli-skeleton=?:rehearses --query-string=:sql --sql=:sql --statement=:sql
			--command=:shell:remote --outfile=:out --version:alone`,
		Operands: "may...", Traits: trait.AnyOption, Usages: awsUsages, Hook: aws, HookRisks: risk.Publish,
		More: &more{
			Selectors:      []*programs.Selector{&awsProfile},
			SetsUpShell:    "configure export-credentials",
			ChangesContext: "eks update-kubeconfig",
			Forms: []programs.Form{
				{Preset: effects.CloudRead, Arguments: "* describe-* *"},
				{Preset: effects.CloudRead, Arguments: "* list-* *"},
				{Preset: effects.CloudRead, Arguments: "s3 ls *"},
				{Preset: effects.CloudRead, Arguments: "sts get-caller-identity *"},
			},
			Login: &awsLogin,
		},
	},
	{
		Names: "gcloud",
		Options: `--project= --account= --configuration= --region= --zone= --format= --filter= --limit= -q,--quiet
			--verbosity= --flags-file=:read:no-preset --log-http:no-preset --access-token-file=:read:load:no-preset
			--trace-token=:no-preset --impersonate-service-account=:no-preset --command=:shell:remote
			--dry-run:rehearses -h,--help --version:alone --billing-project= --flatten= --sql=:sql --ddl=:sql
			--attestation-file=:out:no-preset --output-file=:out:no-preset --out-file=:no-preset --plaintext-file=:may
			--decryption-keys=:no-preset`,
		Operands: "may...", Traits: trait.AnyOption, Usages: gcloudUsages, Hook: gcloud, HookRisks: risk.Publish,
		More: &more{
			Selectors:      gcloudSelectors,
			ChangesContext: "... get-credentials",
			Forms: []programs.Form{
				{Preset: effects.CloudRead, Arguments: "* list *"},
				{Preset: effects.CloudRead, Arguments: "* describe *"},
			},
			Login: &gcloudLogin,
		},
	},
	{
		Names: "az",
		Options: `--subscription= -g,--resource-group= -n,--name= -o,--output= --query= --only-show-errors --verbose
			--include-user-data:no-preset --expand=:no-preset
			--debug:no-preset -f,--file=:may:no-preset --show-secrets:secret --show-values:secret
			--dryrun,--dry-run:rehearses --what-if:rehearses --command,--scripts=:shell:remote -h,--help --version:alone`,
		Operands: "may...", Traits: trait.AnyOption, Usages: azureUsages, Hook: azure,
		HookRisks: risk.Publish | risk.InfraDestroy,
		More: &more{
			Selectors:      []*programs.Selector{&azureSubscription},
			ChangesContext: "... get-credentials",
			Forms: []programs.Form{
				{Preset: effects.CloudRead, Arguments: "* list *"},
				{Preset: effects.CloudRead, Arguments: "* show *"},
			},
			Login: &azureLogin,
		},
	},
	{
		Names: "gsutil", Options: "-m -q -o= -u= -i= -h=", Operands: "may...", Traits: trait.NamesTask,
		Usages: gsutilUsages, Hook: gsutil, HookRisks: risk.Publish, More: &more{
			Selectors: gcloudSelectors,
			Login:     &gcloudLogin,
		},
	},
	{
		Names: "rclone", Options: "-n,--dry-run:rehearses -h,--help", Operands: "may...",
		Traits: trait.WholeNames | trait.NamesTask | trait.TakesAddresses,
		Usages: storageUsages,
		Hook:   rclone, HookRisks: risk.DataDestroy,
	},
	{
		Names: "s3cmd s5cmd azcopy", Options: "-n,--dry-run:rehearses -h,--help", Operands: "may...",
		Traits: trait.WholeNames | trait.NamesTask | trait.TakesAddresses,
		Usages: storageUsages,
	},
	{
		// MinIO's client.
		Names: "mc mcli", Options: "--dry-run:rehearses -h,--help", Operands: "may...",
		Traits: trait.WholeNames | trait.NamesTask,
		Usages: []usage{{"rm|rb", risk.DataDestroy, deletesObjects}, {"mirror --remove", risk.DataDestroy, deletesExtra}},
	},
}

const deletesExtra = "deletes the objects that the source lacks"

var gsutilUsages = []usage{
	{"rm|rb|del|delete|remove", risk.DataDestroy, deletesObjects},
	{"rsync -d !-n", risk.DataDestroy, deletesExtra},
}

func gsutil(c *command) {
	noteOpenAccess(c)
	if c.Fits("cp|mv|rsync") {
		bucketCopy(c, c.Positional[1:])
	}
}

// bucketCopy records the local files of a copy to or from a bucket.
func bucketCopy(c *command, operands []effects.Word) {
	isBucket := func(w effects.Word) bool { return strings.Contains(w.Text, "://") }
	if len(operands) < 2 || c.Rehearses() {
		return
	}
	if !isBucket(operands[0]) {
		c.Apply(operands[0], tag.Read|tag.Tree)
		return
	}
	// Operands after the target may be the values of unlisted options.
	if i := slices.IndexFunc(operands, func(w effects.Word) bool { return !isBucket(w) }); i == 1 {
		c.Apply(operands[i], tag.Out)
		c.Apply(operands[i], tag.Out|tag.Below)
	}
}

// commandWords returns the operands that surely name the operation: those before any that may be an option's value.
func commandWordsOf(c *command) []string {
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
func allowCloudRead(c *command) {
	if c.Prints == effects.Secret {
		return
	}
	for _, arg := range c.Args {
		_, value, _ := strings.Cut(arg.Text, "=")
		namesFile := strings.HasPrefix(arg.Text, "@") || strings.HasPrefix(value, "@")
		if namesFile || mayNameHost(arg) && !isOwnAddress(arg) {
			return
		}
	}
	c.Offer(effects.CloudRead)
	// Its operands name resources, not files.
	c.Files = slices.DeleteFunc(c.Files, func(f effects.NamedFile) bool { return f.Access == effects.MayRead })
}

// applyOutputs records files that a command writes. If they receive a secret, standard output as a file prints it.
func applyOutputs(c *command, files []effects.Word, isSecret bool) {
	for _, file := range files {
		if !wordlist.Matches(file.Text, "- /dev/std* /dev/fd/* /dev/tty /proc/*/fd/*") {
			c.Apply(file, tag.Out)
		} else if isSecret {
			c.Prints = effects.Secret
		}
	}
}

// isOwnAddress reports whether a word is the address of a bucket or a queue, which the cloud itself serves.
func isOwnAddress(word effects.Word) bool {
	scheme, rest, _ := strings.Cut(word.Text, "://")
	host, _, _ := strings.Cut(rest, "/")
	region := strings.TrimSuffix(strings.TrimPrefix(host, "sqs."), ".amazonaws.com")
	isQueue := scheme == "https" && host == "sqs."+region+".amazonaws.com" && !strings.ContainsAny(region, `.@?#:\`)
	return word.Known() && !strings.Contains(rest, "://") && (wordlist.Among(scheme, "s3 gs") || isQueue)
}

var storageUsages = []usage{
	{"config show|dump", risk.SecretPrint, ""},
	{"delete|deletefile|purge|del|rm|remove|rb", risk.DataDestroy, deletesObjects},
	{"sync --delete|--delete-removed|--delete-destination", risk.DataDestroy, deletesExtra},
}

// rclone sync always deletes, where the similar tools need an option.
func rclone(c *command) {
	if c.Fits("sync") {
		c.ApplyUsage(usage{Risks: risk.DataDestroy, Does: deletesExtra})
	}
}
