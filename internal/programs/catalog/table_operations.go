package catalog

import "permhook/internal/risk"

const releasesApp = "sends the app to a store"

// operationPrograms have a few operations that destroy, deploy or publish under a name that does not say so. Their
// other operations are left to the guess by name.
var operationPrograms = []program{
	{Names: "borg", Operands: "may...", Usages: []usage{
		{"prune !-n !--dry-run", risk.DataDestroy, "deletes backups"},
	}},
	{Names: "dvc", Operands: "may...", Usages: []usage{
		{"gc -c|--cloud !--dry", risk.DataDestroy, "deletes data from the remote storage"},
		{"checkout|pull -f|--force", risk.DataDestroy, "overwrites data files whose changes are not saved"},
	}},
	{Names: "mlflow", Operands: "may...", Usages: []usage{
		{"gc", risk.DataDestroy, "permanently removes deleted runs and their artifacts"},
	}},
	{Names: "snakemake", Operands: "may...", Usages: []usage{
		{"--delete-all-output !-n !--dry-run", risk.DataDestroy, "deletes every output file of the workflow"},
	}},
	{Names: "kaggle", Operands: "may...", Usages: []usage{
		{"datasets|d create|version", risk.Publish, "uploads files to a hosted data set"},
		{"kernels|k push", risk.Publish, "uploads a notebook"},
	}},
	{Names: "wp", Operands: "may...", Usages: []usage{
		{"db clean|import", risk.DataDestroy, "drops or replaces the site's tables"},
	}},
	{Names: "drush", Operands: "may...", Usages: []usage{
		{"site:install|site-install|si|sin|sql:sync|sql-sync|sql:create|sql-create", risk.DataDestroy,
			"replaces the site's database"},
	}},
	{Names: "virsh", Operands: "may...", Usages: []usage{
		{"... undefine", risk.InfraDestroy, "deletes a virtual machine"},
	}},
	{Names: "VBoxManage vboxmanage", Operands: "may...", Usages: []usage{
		{"unregistervm|closemedium --delete|--delete-all", risk.InfraDestroy, "deletes a virtual machine's disks"},
	}},
	{Names: "convex", Operands: "may...", More: &more{Targets: "--deployment-name"}, Usages: []usage{
		{"import --replace|--replace-all", risk.DataDestroy, "overwrites hosted data"},
		{"deploy !--dry-run", risk.InfraChange, deploysSite},
	}},
	{Names: "cap", Operands: "may...", Usages: []usage{
		{"* deploy|deploy:rollback !-n !--dry-run", risk.InfraChange, deploysSite},
	}},
	{Names: "shopify", Operands: "may...", Usages: []usage{
		{"theme publish", risk.InfraChange, deploysSite},
		{"theme push -l|--live|-a|--allow-live|-p|--publish", risk.InfraChange, deploysSite},
		{"app|hydrogen deploy|release", risk.InfraChange, deploysSite},
	}},
	{
		Names: "eas eas-cli", Operands: "may...", More: &more{Targets: "--branch --channel --environment"},
		Usages: []usage{{"submit", risk.Publish, releasesApp}, {"build --auto-submit", risk.Publish, releasesApp}},
	},
	{Names: "fastlane", Operands: "may...", Usages: []usage{
		{"deliver|supply|pilot init|download*|generate*|list|builds", 0, ""},
		{"deliver|supply|upload_to_*", risk.Publish, releasesApp},
		{"pilot upload|distribute", risk.Publish, releasesApp},
	}},
	{Names: "hf huggingface-cli", Operands: "may...", Usages: []usage{
		{"auth token", risk.SecretPrint, ""},
		{"upload|upload-large-folder", risk.Publish, "uploads files to a hosted repository"},
	}},
}
