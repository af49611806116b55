package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
)

const dumper = trait.FactsOnly | trait.SparesTarget

// otherPrograms are mostly those of which one fact is known, and not their arguments.
var otherPrograms = []program{
	{
		Names: "ssh-agent", Options: "-c -s -d -D -k -a= -E= -O= -P= -t=", Operands: "command:launched",
		Traits: trait.InOrder, More: &more{SetsUpShell: "*"},
	},
	{
		Names: "dircolors keychain lesspipe register-python-argcomplete", Traits: trait.FactsOnly,
		More: &more{SetsUpShell: "*"},
	},
	{Names: "rtx", Traits: trait.FactsOnly, More: &more{SetsUpShell: "activate"}},
	{Names: "opam hermit docker-machine", Traits: trait.FactsOnly, More: &more{SetsUpShell: "env"}},
	{Names: "luarocks", Traits: trait.FactsOnly, More: &more{SetsUpShell: "path"}},
	{Names: "plenv phpenv starship zoxide atuin oh-my-posh", Traits: trait.FactsOnly, More: &more{SetsUpShell: "init"}},
	{Names: "kind k3d", Traits: trait.FactsOnly, More: &more{ChangesContext: "... create|export|write-kubeconfig"}},
	{
		Names: "ssh-keygen", Options: "-N=:credential -P=:credential", Traits: trait.FactsOnly,
		More: &more{Login: &sshLogin},
	},
	{Names: "ssh-add ssh-copy-id", Traits: trait.FactsOnly, More: &more{Login: &sshLogin}},
	{Names: "jj", Traits: trait.FactsOnly | trait.WritesGitConfig, More: &more{Login: &gitLogin}},
	{Names: "gpg gpg2", Traits: trait.FactsOnly, More: &more{Login: &gpgLogin}},
	{Names: "kustomize", Traits: trait.FactsOnly, More: &more{Login: &cloudLogin}},
	{Names: "pg_dump pg_dumpall pg_isready", Traits: dumper, More: &more{Login: &postgresLogin}},
	{
		Names:   "mysqldump mariadb-dump mysqlpump mysqlshow mysqlbinlog",
		Options: "-p,--password=?:credential", Traits: dumper, More: &more{Login: &mysqlLogin},
	},
	{
		Names:   "mysqlimport mariadb-import mysqlcheck mariadb-check",
		Options: "-p,--password=?:credential", Traits: trait.FactsOnly, More: &more{Login: &mysqlLogin},
	},
	{Names: "mongodump mongoexport mongostat mongotop", Options: "-p,--password=:credential", Traits: dumper},
	{Names: "bcp osql mosquitto_pub mosquitto_sub ipmitool", Options: "-P=:credential", Traits: trait.FactsOnly},
	{Names: "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami", Options: "-w=:credential", Traits: trait.FactsOnly},
	{Names: "socat telnet mail sendmail", Traits: trait.FactsOnly | trait.Sends},
	{Names: "envsubst", Traits: trait.FactsOnly | trait.ExpandsVariables},
	{
		Names: "dbt", Traits: trait.FactsOnly,
		More: &more{Targets: "-t", TargetVariables: "DBT_TARGET", ChangesTarget: "build"},
	},
	// These destroy nothing that lasts, whatever a word such as "reset" or "delete" suggests.
	{Names: "tput tldr info pydoc say cowsay figlet pm2", Operands: "text...", Traits: trait.FactsOnly},
	{Names: "code code-insiders codium subl zed", Operands: "text...", Traits: trait.FactsOnly},
	{Names: "stripe", Traits: trait.FactsOnly, More: &more{Listings: stripeListings}},
	{Names: "packer", Traits: trait.FactsOnly, More: &more{Selectors: anyCloud}},
	{Names: "foreman honcho", Traits: trait.FactsOnly, Facts: effects.AddsVariables},
}
