package names

import (
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	for name, c := range map[string]struct {
		ask     func(string) bool
		yes, no string
	}{
		"IsSecretName": {
			IsSecretName,
			"GITHUB_TOKEN,TOKEN,OPENAI_API_KEY,db_password,PGPASSWORD,MYSQL_PWD,DATABASE_URL,API_KEY_2,API_KEY_PROD",
			"PATH,PWD,key,token,KEY,MAX_TOKENS,TOKEN_FILE,SSH_AUTH_SOCK,CACHE_KEY,NEXT_PUBLIC_API_KEY,NODE_ENV,PROD,_",
		},
		"IsBuildOutput": {
			IsBuildOutput, "dist,node_modules,__pycache__,*.pyc,*.[pP][yY][cC],a.egg-info,.venv", "src,*,*.py,.git,data,.,",
		},
		"IsInstalledPackages": {IsInstalledPackages, "node_modules,.venv,site-packages", "dist,lib,.env"},
		"IsOftenBuildOutput":  {IsOftenBuildOutput, "bin,lib", "src,"},
		"IsFileExtension":     {IsFileExtension, ".json,.csv,.test", ".d,"},
		"IsHarmlessVariable":  {IsHarmlessVariable, "CI,LC_ALL", "PATH,LD_PRELOAD,"},
		"MaySelectSecret":     {MaySelectSecret, "AWS,PATH|TOKEN,^API_KEY=,.,", "PATH,^AWS_REGION=,^(HOME|USER)="},
		"IsTempDir":           {IsTempDir, "/tmp,/private/tmp,/dev/shm,/var/folders/a/b/T", "/,/tmp/a,/var,tmp"},
	} {
		for want, list := range map[bool]string{true: c.yes, false: c.no} {
			for item := range strings.SplitSeq(list, ",") {
				if c.ask(item) != want {
					t.Errorf("%s(%q) is not %v", name, item, want)
				}
			}
		}
	}
}
