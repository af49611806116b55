package session_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/effects"
	"permhook/internal/history"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/internal/session"
	"permhook/internal/system"
)

// Each line has @@ where a secret goes. Where @@ is a whole word in single quotes, the secret may hold anything.
const carriers = `mysql -u root -p@@ app
mysqldump -p'@@' app
mariadb-dump --password='@@' app
redis-cli -a '@@' ping
redis-cli AUTH @@
sshpass -p '@@' ssh host ls
docker login -u me -p '@@' registry.example.com
az login --service-principal -p @@
sqlcmd -S db -P '@@'
mongodump -p @@
unzip -P @@ a.zip
gh secret set NAME -b '@@'
gh secret set NAME --body @@
aws configure set aws_secret_access_key @@
npm config set //registry.example.com/:_authToken @@
tool --api-key '@@'
P=@@; mysql -p$P
API_TOKEN='@@' tool
curl -su me:@@ https://example.com
curl -ume:@@ https://example.com
http -a me:@@ example.com
curl -H 'Authorization: ApiKey @@' https://example.com
curl -H "X-Auth-Token: @@" https://example.com
curl 'https://example.com/a?key=@@'
curl 'https://example.com/a?q=1&appid=@@'
curl https://hooks.slack.com/services/T0/B0/@@
curl https://discord.com/api/webhooks/1/@@
git clone https://me:@@@example.com/a
curl -d '{"refreshToken":"@@"}' https://example.com
curl -d "{\"apiKey\": \"@@\"}" https://example.com
psql -c "ALTER USER me WITH PASSWORD '@@'"
mysql -e "CREATE USER me IDENTIFIED BY '@@'"
psql <<E↵ALTER USER me PASSWORD '@@'; DROP TABLE t;↵E
cat > .env <<E↵STRIPE=@@↵E
echo STRIPE=@@ >> .env
printf 'A=1\nSTRIPE=@@\n' > .env.local
printf 'STRIPE=%s\n' '@@' > .env
echo "STRIPE=@@" | tee -a .env
cat >> .env <<< STRIPE=@@
sed -i 's/^STRIPE=.*/STRIPE=@@/' .env
echo '@@' | docker login --password-stdin
gh auth login --with-token <<< @@
source .envrc
. ./.envrc; tool "$STRIPE"
bash .envrc`

// powerShellCarriers is carriers for PowerShell. A "´" stands for a backtick.
const powerShellCarriers = `$env:API_TOKEN = '@@'; tool
$env:API_TOKEN='@@'; tool
${env:DB_PASSWORD}  ="@@"; tool
$token = '@@'; tool $token
$password = “@@”; tool
[string]$apiKey = '@@'; tool
Set-Item Env:API_TOKEN '@@'; tool
New-Item -Path Env:\API_TOKEN -Value @@; tool
[Environment]::SetEnvironmentVariable('API_TOKEN', '@@', 'User'); tool
setx API_TOKEN @@
irm https://example.com -Headers @{Authorization='Bearer @@'}
irm https://example.com -Headers @{ Accept = 'a'; 'X-Api-Key' = '@@' }
$h = @{ "Authorization"="token @@" }; iwr https://example.com -Headers $h
$h = @{}; $h['X-Auth-Token'] = '@@'; $h.Add('Authorization', 'Basic @@'); tool
irm 'https://example.com/a?key=@@'
irm https://example.com -Method Post -Body @{ user = 'me'; password = '@@' }
irm https://example.com -Body (@{↵  apiKey   = "@@"↵} | ConvertTo-Json)
$token = '@@'; irm https://example.com -Headers @{Authorization = "Bearer $token"}
$t = '@@'; irm https://example.com -Headers @{Authorization = "Bearer $t"}
$p = '@@'; $env:DB_PASSWORD = $p; tool
$p = '@@'; Connect-Thing -Password $p
$env:DB_PASSWORD = @'↵@@↵'@; tool
$o.Password = '@@'; tool
Invoke-Sqlcmd -ConnectionString "Server=db;Password=@@;" -Query 'select 1'
tool ([pscredential]::new('me', (convertto-securestring '@@' -AsPlainText)))
Set-Content .env "A=1", "stripe=@@"
Set-Variable -Name token -Value '@@'; tool
cmd /c "set API_TOKEN=@@&& tool"
bash -c "API_TOKEN=@@ tool"
Connect-Thing -Password @@
Connect-Thing -Password:'@@'
Connect-Thing –ClientSecret  '@@'
cmdkey /add:db /user:me /pass:@@
ConvertTo-SecureString '@@' -AsPlainText -Force
$s = ConvertTo-SecureString -AsPlainText -Force -String "@@"; tool
'@@' | ConvertTo-SecureString -AsPlainText -Force; tool
$p = '@@'; ConvertTo-SecureString $p -AsPlainText -Force; tool
tool (New-Object Net.NetworkCredential('me', '@@'))
'@@' | docker login --password-stdin
mysql -u root '-p@@' app
docker login -u me -p '@@' registry.example.com
$p = '@@'; docker login -u me -p $p
@'↵STRIPE=@@↵'@ | Set-Content .env
@"↵A=$HOME↵STRIPE="@@"↵"@ > .env.local; tool
$c = @'↵STRIPE=@@↵'@; Set-Content .env $c
Set-Content .env -Value @'↵STRIPE=@@↵'@
@'↵@@↵'@ | Set-Content notes.txt
Add-Content .env 'STRIPE=@@'
Set-Content .pgpass '@@'
"A=1´nSTRIPE=@@" >> .env; tool
(gc .env.example) -replace 'STRIPE=.*', 'STRIPE=@@' | Out-File .env
[IO.File]::WriteAllText('.env', 'STRIPE=@@'); tool
trap { }; $env:API_TOKEN = '@@'; tool
trap { }; @'↵STRIPE=@@↵'@ | Set-Content .env`

func TestNoSecretOfAPowerShellLineIsShownOrKept(t *testing.T) {
	need.Time(t)
	random := rand.New(rand.NewPCG(3, 4))
	for line := range strings.SplitSeq(powerShellCarriers, "\n") {
		for _, wrapper := range []string{"%s", "cd . ; & { %s↵}"} {
			plantSecret(t, random, hook.PowerShell, fmt.Sprintf(wrapper, line))
		}
		if !strings.ContainsAny(line, `'↵`) {
			plantSecret(t, random, "", "pwsh -c '"+line+"'")
		}
	}
}

func TestAnEncodedScriptIsMaskedIfItHoldsASecret(t *testing.T) {
	for script, isMasked := range map[string]bool{"$env:API_TOKEN = 'Zq123456'; tool": true, "tool deploy": false} {
		encoded := effects.EncodedCommand(script)[1].Text
		for _, shell := range []hook.Shell{"", hook.PowerShell} {
			shown := fmt.Sprint(everythingShown(t, shell, "pwsh -enc "+encoded, ""))
			if strings.Contains(shown, encoded[:16]) == isMasked || strings.Contains(shown, "Zq123456") {
				t.Errorf("%s: %s", script, shown)
			}
		}
	}
}

func TestNoSecretIsShownOrKept(t *testing.T) {
	need.Time(t)
	random := rand.New(rand.NewPCG(1, 2))
	for line := range strings.SplitSeq(carriers, "\n") {
		wrappers := []string{"%s", "cd . && %s"}
		if !strings.ContainsAny(line, `'"$↵><|`) {
			wrappers = append(wrappers, "sudo %s", "ssh host '%s'", `bash -c "%s"`)
		}
		for _, wrapper := range wrappers {
			plantSecret(t, random, "", fmt.Sprintf(wrapper, line))
		}
	}
}

// plantSecret puts a secret of two parts into a line, and looks for each in all that is shown or kept.
func plantSecret(t *testing.T, random *rand.Rand, shell hook.Shell, line string) {
	first, second := fmt.Sprintf("Zq%06d", random.IntN(1e6)), fmt.Sprintf("Xw%06d", random.IntN(1e6))
	between := ""
	if strings.Contains(line, "'@@'") && !strings.ContainsAny(line, `"↵`) {
		marks := []string{"$", `\`, " ", "&", `"`}
		if shell == hook.PowerShell {
			marks = append(marks, "''", "`")
		}
		between = marks[random.IntN(len(marks))]
	}
	line = strings.NewReplacer("@@", first+between+second, "↵", "\n", "´", "`").Replace(line)
	for place, shown := range everythingShown(t, shell, line, first+second) {
		if strings.Contains(shown, first) || strings.Contains(shown, second) {
			t.Errorf("%s: %s holds the secret: %s", line, place, shown)
		}
	}
}

// everythingShown makes a call twice and approves it for good. It returns the reason, the suggestions, and the files
// of the journal, the pending asks, the saved rules and the manifests of copies.
func everythingShown(t *testing.T, shell hook.Shell, line, secretInFile string) map[string]string {
	s := scene.New(t)
	s.Write("~/.config/permhook/config.jsonc", `{"permissions": [{"action": "shell", "resource": "*", "effect": "ask"},
		{"preset": "secrets"}, {"action": "shell", "resource": "notify *", "effect": "deny"}]}`)
	s.Write(".envrc", "export STRIPE="+secretInFile+"\nnotify "+secretInFile+"\n")
	shown := map[string]string{}
	for range 2 {
		shown["the reason"] = session.Serve(s.Options, &hook.Call{
			Host: hook.Claude, Agent: "build", StartDir: s.Project, Dir: s.Project,
			Requests: []hook.Request{{Action: "shell", Resource: line, Shell: shell}},
		}).Reason
	}
	store := s.Options.Store
	journal := store.Journal()
	defer journal.Close()
	entries, pending := journal.ReadOn(), store.Pending()
	if len(entries) != 2 || len(pending) == 0 && entries[0].Decision != "deny" {
		t.Fatalf("%s: %d entries and %d asks", line, len(entries), len(pending))
	}
	shown["a suggestion"] = fmt.Sprint(history.Suggest(entries, s.Options, 10))
	if len(pending) > 0 && len(pending[0].Always) > 0 {
		_, err := store.Save(s.Project, pending[0].Always)
		s.Check(err)
	}
	s.Check(filepath.WalkDir(system.Native(s.Home), func(name string, entry fs.DirEntry, err error) error {
		isCopy := path.Dir(system.Inner(name)) == store.UndoDir()+"/content" // it holds what its file holds
		if err != nil || entry.IsDir() || isCopy || strings.HasPrefix(system.Inner(name), s.Project) {
			return err
		}
		text, err := system.ReadFile(name)
		shown[name] = string(text)
		return err
	}))
	return shown
}

func TestVariablesDoNotCrowdOutTheCommand(t *testing.T) {
	line := "LD_PRELOAD=" + strings.Repeat("x", 200) + " tool deploy"
	if reason := everythingShown(t, "", line, "")["the reason"]; !strings.Contains(reason, "tool deploy") {
		t.Error(reason)
	}
}
