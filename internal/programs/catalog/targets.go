package catalog

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/risk"
)

// The ways in which programs pick what they work on.
var (
	terraformWorkspace = programs.Selector{
		Name: "Terraform workspace", Variables: "TF_WORKSPACE TF_CLOUD_ORGANIZATION",
		File: ".terraform/environment", FolderVariable: "TF_DATA_DIR", Switches: "workspace",
	}
	terraformBackend = programs.Selector{
		Name: "Terraform backend",
		File: ".terraform/terraform.tfstate", FolderVariable: "TF_DATA_DIR", Key: "backend.config",
	}
	pulumiStack = programs.Selector{
		Name: "Pulumi stack", Variables: "PULUMI_STACK PULUMI_BACKEND_URL",
		File: "~/.pulumi/workspaces/*-workspace.json", Key: "stack", Switches: "select init login",
	}
	awsProfile = programs.Selector{
		Name: "AWS profile",
		Variables: `AWS_PROFILE AWS_DEFAULT_PROFILE AWS_REGION AWS_DEFAULT_REGION AWS_ENDPOINT_URL AWS_CONFIG_FILE
			AWS_SHARED_CREDENTIALS_FILE AWS_ACCESS_KEY_ID AWS_VAULT`,
	}
	googleVariables = programs.Selector{
		Name: "Google Cloud configuration",
		Variables: `CLOUDSDK_ACTIVE_CONFIG_NAME CLOUDSDK_CORE_PROJECT CLOUDSDK_CORE_ACCOUNT GOOGLE_PROJECT
			GOOGLE_CLOUD_PROJECT GOOGLE_APPLICATION_CREDENTIALS`,
	}
	gcloudConfiguration = programs.Selector{
		Name: "gcloud configuration", Switches: "activate",
		File: "~/.config/gcloud/active_config", FolderVariable: "CLOUDSDK_CONFIG",
	}
	gcloudProject = programs.Selector{
		Name: "gcloud project", Switches: "config",
		File: "~/.config/gcloud/configurations/config_*",
	}
	azureSubscription = programs.Selector{
		Name: "Azure subscription", Switches: "account login",
		Variables: "ARM_SUBSCRIPTION_ID AZURE_SUBSCRIPTION_ID AZURE_ENV_NAME",
		File:      "~/.azure/azureProfile.json", FolderVariable: "AZURE_CONFIG_DIR",
		Key: "subscriptions.#(isDefault==true).id",
	}
	dockerContext = programs.Selector{
		Name: "Docker context", Switches: "context",
		Variables: "DOCKER_HOST DOCKER_CONTEXT CONTAINER_HOST CONTAINER_CONNECTION COMPOSE_PROJECT_NAME COMPOSE_FILE",
		File:      "~/.docker/config.json", FolderVariable: "DOCKER_CONFIG", Key: "currentContext",
	}
	vercelProject = programs.Selector{
		Name: "Vercel project", Variables: "VERCEL_PROJECT_ID VERCEL_ORG_ID",
		File: ".vercel/project.json", Key: "projectId", Switches: "link switch",
	}
	supabaseProject = programs.Selector{Name: "Supabase project", File: "supabase/.temp/project-ref", Switches: "link"}
	firebaseProject = programs.Selector{
		Name: "Firebase project", Switches: "use",
		File: "~/.config/configstore/firebase-tools.json", Key: "activeProjects",
	}
	applicationSelector = programs.Selector{
		Name: "application",
		Variables: `HEROKU_APP FLY_APP CLOUDFLARE_ACCOUNT_ID CLOUDFLARE_ENV NETLIFY_SITE_ID NOMAD_ADDR NOMAD_NAMESPACE
			VAULT_ADDR CONSUL_HTTP_ADDR HELM_NAMESPACE ARGOCD_SERVER DIGITALOCEAN_CONTEXT`,
	}
	databaseSelector = programs.Selector{
		Name: "database",
		Variables: `DATABASE_URL PGHOST PGHOSTADDR PGPORT PGDATABASE PGSERVICE MYSQL_HOST MYSQL_TCP_PORT DB_HOST
			REDIS_URL MONGODB_URI RAILS_ENV APP_ENV MIX_ENV NODE_ENV DJANGO_SETTINGS_MODULE`,
	}
)

// The selectors of the programs that work in whichever cloud their files name.
var (
	anyCloud           = []*programs.Selector{&awsProfile, &googleVariables, &azureSubscription}
	terraformSelectors = []*programs.Selector{
		&terraformWorkspace, &terraformBackend, &awsProfile, &googleVariables, &azureSubscription,
	}
	pulumiSelectors = []*programs.Selector{&pulumiStack, &awsProfile, &googleVariables, &azureSubscription}
	gcloudSelectors = []*programs.Selector{&googleVariables, &gcloudConfiguration, &gcloudProject}
)

// SelectorsOf returns the selectors of a command's program, and those that any command with its risks has.
func SelectorsOf(c *effects.Command) []*programs.Selector {
	const onAnyTarget = risk.DataDestroy | risk.DataMigrate | risk.GuessDestroy | risk.ProdChange
	found := slices.Clip(Table.Lookup(c.Use.Program).Extra().Selectors)
	if c.Risks.Has(risk.InfraChange | risk.InfraDestroy | onAnyTarget) {
		found = append(found, &applicationSelector)
	}
	if c.Risks.Has(onAnyTarget) {
		found = append(found, &databaseSelector)
	}
	return found
}

// Switches reports whether a command may change a selector's choice.
func Switches(c *effects.Command, selector *programs.Selector) bool {
	return selector.IsSwitchedBy(&c.Use) && slices.Contains(SelectorsOf(c), selector)
}
