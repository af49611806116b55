package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"permhook/internal/mask"
)

const (
	runScript = "node scripts/report.js --limit %d"
	apiKey    = "q7Rk2mXw9ZpL4vTn8BcY3dHs"
	envFile   = "PORT=3000\nLOG_LEVEL=debug\nAPI_KEY=" + apiKey + "\nSESSION_SECRET=9f86d081884c7d659a2feaa0c55ad015\n" +
		"DATABASE_URL=postgres://shop:u4Jq-81xTzp0Lw@localhost:5432/shop\n"
)

// response returns the member of an after-call payload that holds the output.
func (s scenario) response() string {
	const line = "PASS src/cart/total.test.js adds the tax (12 ms) \n"
	output := strings.Repeat(line, s.output/len(line))
	if s.leaks {
		output += apiKey
	}
	return fmt.Sprintf(`,"tool_response":{"stdout":%q,"stderr":"","interrupted":false,"isImage":false}`, output)
}

// prepareOutput gives the project its folders and env files, and proves that a secret in the output is masked.
func (s scenario) prepareOutput(prepared *subject) error {
	project := prepared.home + "/project/"
	err := os.WriteFile(project+".env", []byte(envFile), 0o600)
	for _, dir := range []string{"docs", "scripts", "src", "tests"} {
		err = cmp.Or(err, os.MkdirAll(project+dir, 0o700))
	}
	for i := range s.packages {
		dir := fmt.Sprintf("%spackages/p%d", project, i)
		err = cmp.Or(err, os.MkdirAll(dir, 0o700), os.WriteFile(dir+"/.env", []byte(envFile), 0o600))
	}
	if s.leaks {
		prepared.want = mask.For("API_KEY")
	}
	s.leaks = true
	proof := *prepared
	proof.want, proof.payload = mask.For("API_KEY"), func(round int) []byte { return s.payload(prepared.home, round) }
	return cmp.Or(err, proof.time(-1))
}
