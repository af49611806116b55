package catalog

import (
	"testing"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

func TestRehearsalSwitchedOff(t *testing.T) {
	for line, publishes := range map[string]bool{
		"npm publish --dry-run": false, "npm publish --dry-run true": false, "npm publish --dry-run=true": false,
		"npm publish --no-dry-run --dry-run": false, "npm publish --dry-run --no-git-checks": false,
		"npm publish --dry-run false": true, "npm publish --dry-run=": true, "npm --dry-run false publish": true,
		"npm publish --dry-run --no-dry": true, "npm publish --dry-run --dry false": true,
		"npm publish --dry-run --dryRun=false": true, "npm --json true publish": true, "npm publish --help false": true,
		"cargo publish -n --dry-run=false": true, "docker compose --dry-run push --dry-run=0": true,
	} {
		if use := describeLine(line); use.Risks.Has(risk.Publish) != publishes {
			t.Errorf("%s: publishes is %v", line, !publishes)
		}
	}
}

func TestFilterSwitchedOff(t *testing.T) {
	for line, shows := range map[string]bool{
		"docker compose config -q": false, "docker compose config --hash=web": false,
		"docker compose config -q=false --services": false, "docker compose config -q --quiet=false": true,
		"docker compose config --hash=web --hash=": true, "docker compose config --hash …": true,
		"docker compose config -o ''": true, "docker compose config -o /dev/stdout": true,
		"docker inspect -f {{.Id}} -f '' a": true, "docker service inspect --format= a": true,
	} {
		if use := describeLine(line); (use.Prints == effects.Secret) != shows {
			t.Errorf("%s: shows secrets is %v", line, !shows)
		}
	}
}

func TestUnlistedOptionsUnderDev(t *testing.T) {
	for line, allowed := range map[string]bool{
		"pytest tests --runslow": true, "pytest --runslow -xvs tests": true, "pytest --reruns 3 tests": true,
		"pytest --frob=out": false, "pytest --frob out": false, "pytest -Zout": false, "pytest --frob …": false,
		"vitest run --frob --/../../a": false, "vitest run --outputFile.tap=a": false, "vitest init browser": false,
		"jest --watchAll=false --ci a": true, "jest --init": false, "mocha --exit init a": false,
		"tsc --noEmit --strict a.ts": true, "tsc --OUTDIR a": false, "tsc @options": false,
		"mypy --strict src": true, "mypy --xslt-html-report a src": false, "rspec --frob a": false,
		"go test ./... -update": true, "go test ./... -ginkgo.junit-report=a": false, "phpunit --log-frob a": false,
		"npx --no-install=false biome check": false,
	} {
		if use := describeLine(line); use.Presets.Has(effects.Dev) != allowed {
			t.Errorf("%s: dev covers it is %v", line, !allowed)
		}
	}
}
