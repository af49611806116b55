package credential

import (
	"strings"
	"testing"

	"permhook/internal/effects"
)

func TestMask(t *testing.T) {
	// Each text is tried with a credential in place of @@, which must be all that is masked.
	for _, text := range []string{
		`curl -H "Authorization: Bearer @@" https://example.com`, `curl -H 'authorization: token @@'`,
		`curl -H 'Authorization: Basic @@'`, `curl -H "X-Api-Key: @@"`, `curl -H "PRIVATE-TOKEN:@@" x`,
		`curl -H 'Cookie: @@' x`, `echo Bearer @@`, `curl -u me:@@ x`, `curl --user "me:@@" x`,
		`psql postgres://me:@@@db.example.com:5432/app`, `redis://:@@@localhost`, `DATABASE_URL=mysql://a:@@@h/d make`,
		`https://example.com/a?x=1&access_token=@@&y=2`, `https://example.com/?X-Amz-Signature=@@`,
		`login --password=@@ -v`, `login --password @@; ls`, `login --api-key '@@'`, `login --token "@@"`,
		`GITHUB_TOKEN=@@ make`, `export AWS_SECRET_ACCESS_KEY="@@"`, `PGPASSWORD=@@ psql`, `docker run -e DB_PASS=@@ x`,
		`curl -d '{"password": "@@", "user": "me"}'`, `curl -d "{\"clientSecret\":\"@@\"}"`, `api_key = "@@"`,
		`Server=h;Password=@@;Database=d`, `//registry.example.com/:_authToken=@@`, `helm --set db.password=@@`,
	} {
		got, want := new(Masker).Mask(strings.Replace(text, "@@", "hunter2", 1)), strings.Replace(text, "@@", Masked, 1)
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if again := new(Masker).Mask(got); again != got {
			t.Errorf("masked again, %s became %s", got, again)
		}
	}
}

func TestMaskWholeValues(t *testing.T) {
	random := strings.Repeat("a1B2", 6)
	for text, want := range map[string]string{
		`A_TOKEN='two words' ls`:                    `A_TOKEN='[masked]' ls`,
		`https://me:p@ss@example.com/a@b`:           `https://me:[masked]@example.com/a@b`,
		`https://ghp_` + random + `@example.com`:    `https://[masked]@example.com`,
		`echo eyJ` + random + `.` + random + `.x y`: `echo [masked] y`,
		`A_TOKEN=a$(reboot) ls`:                     `A_TOKEN=[masked]$(reboot) ls`,

		"echo '-----BEGIN RSA PRIVATE KEY-----\nab\n-----END RSA PRIVATE KEY-----' > f": "echo '[masked]' > f",
	} {
		if got := new(Masker).Mask(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, prefix := range tokenPrefixes {
		if got := new(Masker).Mask("echo " + prefix + random + "."); got != "echo "+Masked+"." {
			t.Errorf("%s: got %s", prefix, got)
		}
	}
}

func TestMaskLeavesTheRest(t *testing.T) {
	for _, text := range []string{
		"", `git commit -m "token: handle bearer tokens"`, `curl -H "Authorization: Bearer $TOKEN" x`,
		`A_TOKEN=$(gh auth token) make`, `A_TOKEN="${B}" make`, "A_TOKEN=\"`reboot`\"", `A_TOKEN= make`,
		`login --password-stdin < f`, `login --password --verbose`, `MAX_TOKENS=5 TOKEN_FILE=f make`, `sort --key=2`,
		`docker run -u 1000:1000 x`, `git push -u origin a:b`, `git clone ssh://git@example.com:22/a`, `https://a:8080/b@c`,
		`echo $npm_package_dependencies`, `pip install sk-learn-extras-for-everyone`, `grep "token=" a "b"`,
		`git show 0123456789abcdef0123456789abcdef01234567`, `[ token==x ]`, `-----BEGIN CERTIFICATE-----`, `-u`, `-u `,
	} {
		if got := new(Masker).Mask(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func FuzzMask(f *testing.F) {
	f.Add(`curl -u a:b -H "Cookie: c" --token 'd' e://f:g@h`)
	f.Fuzz(func(t *testing.T, text string) {
		if got := new(Masker).Mask(text); got != text && !strings.Contains(got, Masked) {
			t.Errorf("%q became %q", text, got)
		}
	})
}

func BenchmarkMask(b *testing.B) {
	for b.Loop() {
		new(Masker).Mask(`cd packages/web && CI=1 npm run test -- --reporter=dot src/components/Button.test.tsx | tail -n 20`)
	}
}

func TestPositionalPasswordsAreMasked(t *testing.T) {
	for _, text := range []string{
		"htpasswd -bc users me @@", "vault login @@", "vault operator unseal @@", "redis-cli auth @@",
		"rabbitmqctl add_user me @@", "ngrok config add-authtoken @@", "htpasswd -c users me", "vault login -no-store",
	} {
		line, c := strings.ReplaceAll(text, "@@", "k3Jx9w"), &effects.Command{}
		for word := range strings.FieldsSeq(line) {
			c.Words = append(c.Words, effects.Word{Text: word})
		}
		if got, want := In(c).Mask(line), strings.ReplaceAll(text, "@@", Masked); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLinesFindsAValueAfterAListedOption(t *testing.T) {
	const value = "  \"Vb3nM8qW1zX5cK7jH2gF\"\n"
	if got := Lines("[\n  \"--api-key\",\n" + value + "]\n"); got != value {
		t.Errorf("got %q, want %q", got, value)
	}
	if got := Lines("[\n  \"--project\",\n" + value + "]\n"); got != "" {
		t.Errorf("got %q, want no line", got)
	}
}
