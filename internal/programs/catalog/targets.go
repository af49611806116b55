package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// A Selector says how a family of programs picks its account, workspace or database when no argument does. Lists are
// space-separated.
type Selector struct {
	// Name is what a person calls the thing that is picked.
	Name string
	// Variables pick it.
	Variables string
	// File holds the current choice. It starts from "~/" or from the command's directory. If the variable FolderVariable
	// is set, it replaces the file's folder. If Key is set, the file is JSON and only that gjson path counts.
	File, FolderVariable, Key string
	// Switches holds the operands by which one of the programs changes the choice.
	Switches string

	programs string
	// risks makes the selector apply to any program that has one of them.
	risks risk.Set
}

const (
	terraformPrograms = "terraform tofu terragrunt"
	// provisioners work in whichever cloud their files name.
	provisioners = terraformPrograms + " pulumi cdk cdktf serverless sls sst packer ansible-playbook"
)

var selectors = [...]Selector{
	{
		Name: "Terraform workspace", programs: terraformPrograms, Variables: "TF_WORKSPACE TF_CLOUD_ORGANIZATION",
		File: ".terraform/environment", FolderVariable: "TF_DATA_DIR", Switches: "workspace",
	},
	{
		Name: "Terraform backend", programs: terraformPrograms,
		File: ".terraform/terraform.tfstate", FolderVariable: "TF_DATA_DIR", Key: "backend.config",
	},
	{
		Name: "Pulumi stack", programs: "pulumi", Variables: "PULUMI_STACK PULUMI_BACKEND_URL",
		File: "~/.pulumi/workspaces/*-workspace.json", Key: "stack", Switches: "select init login",
	},
	{
		Name: "AWS profile", programs: provisioners + " aws sam eksctl copilot amplify",
		Variables: `AWS_PROFILE AWS_DEFAULT_PROFILE AWS_REGION AWS_DEFAULT_REGION AWS_ENDPOINT_URL AWS_CONFIG_FILE
			AWS_SHARED_CREDENTIALS_FILE AWS_ACCESS_KEY_ID AWS_VAULT`,
	},
	{
		Name: "Google Cloud configuration", programs: provisioners + " gcloud gsutil bq",
		Variables: `CLOUDSDK_ACTIVE_CONFIG_NAME CLOUDSDK_CORE_PROJECT CLOUDSDK_CORE_ACCOUNT GOOGLE_PROJECT
			GOOGLE_CLOUD_PROJECT GOOGLE_APPLICATION_CREDENTIALS`,
	},
	{
		Name: "gcloud configuration", programs: "gcloud gsutil bq", Switches: "activate",
		File: "~/.config/gcloud/active_config", FolderVariable: "CLOUDSDK_CONFIG",
	},
	{
		Name: "gcloud project", programs: "gcloud gsutil bq", Switches: "config",
		File: "~/.config/gcloud/configurations/config_*",
	},
	{
		Name: "Azure subscription", programs: provisioners + " az azd", Switches: "account login",
		Variables: "ARM_SUBSCRIPTION_ID AZURE_SUBSCRIPTION_ID AZURE_ENV_NAME",
		File:      "~/.azure/azureProfile.json", FolderVariable: "AZURE_CONFIG_DIR",
		Key: "subscriptions.#(isDefault==true).id",
	},
	{
		Name: "Docker context", programs: "docker docker-compose podman", Switches: "context",
		Variables: "DOCKER_HOST DOCKER_CONTEXT CONTAINER_HOST CONTAINER_CONNECTION COMPOSE_PROJECT_NAME COMPOSE_FILE",
		File:      "~/.docker/config.json", FolderVariable: "DOCKER_CONFIG", Key: "currentContext",
	},
	{
		Name: "Vercel project", programs: "vercel vc", Variables: "VERCEL_PROJECT_ID VERCEL_ORG_ID",
		File: ".vercel/project.json", Key: "projectId", Switches: "link switch",
	},
	{Name: "Supabase project", programs: "supabase", File: "supabase/.temp/project-ref", Switches: "link"},
	{
		Name: "Firebase project", programs: "firebase", Switches: "use",
		File: "~/.config/configstore/firebase-tools.json", Key: "activeProjects",
	},
	{
		Name: "application", risks: risk.InfraChange | risk.InfraDestroy | risk.DataDestroy | risk.DataMigrate,
		Variables: `HEROKU_APP FLY_APP CLOUDFLARE_ACCOUNT_ID CLOUDFLARE_ENV NETLIFY_SITE_ID NOMAD_ADDR NOMAD_NAMESPACE
			VAULT_ADDR CONSUL_HTTP_ADDR HELM_NAMESPACE ARGOCD_SERVER DIGITALOCEAN_CONTEXT`,
	},
	{
		Name: "database", risks: risk.DataDestroy | risk.DataMigrate,
		Variables: `DATABASE_URL PGHOST PGHOSTADDR PGPORT PGDATABASE PGSERVICE MYSQL_HOST MYSQL_TCP_PORT DB_HOST
			REDIS_URL MONGODB_URI RAILS_ENV APP_ENV MIX_ENV NODE_ENV DJANGO_SETTINGS_MODULE`,
	},
}

// SelectorsOf returns the selectors that apply to a command.
func SelectorsOf(c *effects.Command) []Selector {
	var found []Selector
	for _, s := range &selectors {
		if wordlist.Among(c.Use.Program, s.programs) || c.Risks.Has(s.risks) {
			found = append(found, s)
		}
	}
	return found
}

// IsSwitchedBy reports whether a command may change the selector's choice.
func (s *Selector) IsSwitchedBy(c *effects.Command) bool {
	for _, operand := range c.Use.Operands {
		if wordlist.Among(operand.Text, s.Switches) {
			return wordlist.Among(c.Use.Program, s.programs)
		}
	}
	return false
}
