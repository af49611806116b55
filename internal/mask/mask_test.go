package mask_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"permhook/internal/disk"
	"permhook/internal/mask"
)

const (
	value = "q7Rk2mXw9ZpL4vTn8BcY3dHs"
	token = "ghp_" + "u4JqA81xTzp0LwR6mVb3NcK9sYe2HdG5fXo7"
	line1 = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7q2Zr8XkT3mWd"
	line2 = "p0LwR6mVb3NcK9sYe2HdG5fXo7u4JqA81xTz+Zr8XkT3mWdq7Rk2mXw9ZpL4vTn8"
	key   = "-----BEGIN PRIVATE KEY-----\n" + line1 + "\n" + line2 + "\nAb3=\n-----END PRIVATE KEY-----"
)

func withVariables(environ ...string) *mask.Masker {
	return mask.New(func() mask.Sources { return mask.Sources{Disk: &disk.View{}, Root: "/none", Environ: environ} })
}

func TestWhatCounts(t *testing.T) {
	for variable, counts := range map[string]bool{
		"API_KEY=" + value: true, "PASSWORD_ADMIN=" + value: true, "apiKey=" + value: true,
		"DB_PASSWORD=correct-horse-battery": true, "DB_PASSWORD=supersecretvalue": true,
		"DB_PASSWORD=hunter2hunter2": true, "PASSPHRASE=blue fish swim far": true, "PIN_SECRET=839201746352": true,
		"AWS_SECRET_ACCESS_KEY=/Jalr7XUtnFEMI/K7MDENG/bPxRfiCY9z": true, "DB_PASSWORD=$2b$10$Nq9u8OLickgx": true,

		"BUILD_ID=" + value: false, "PUBLIC_KEY=" + value: false, "SECRET_KEY_ID=" + value: false,
		"API_KEY=q7Rk2mXw9Zp": false, "API_KEY=your-api-key-here": false, "DB_PASSWORD=mysecretpassword": false,
		"DB_PASSWORD=configuration": false, "TLS_KEY=certs/server.key": false, "API_KEY=${OTHER_API_KEY}": false,
		"SSH_KEY=/opt/keys/deploy": false, "AUTH_KEY=login.shop.internal": false, "API_KEY=xxxxxxxxxxxxxxxx": false,
		"API_TOKEN=op://vault/item/field": false, "DATABASE_URL=postgres://localhost:5432/shop": false,
		"STRIPE_API_KEY=STRIPE_API_KEY": false,
	} {
		name, text, _ := strings.Cut(variable, "=")
		want := "got " + text + "."
		if counts {
			want = "got " + mask.For(name) + "."
		}
		if got, _ := withVariables(variable).Mask("got " + text + "."); got != want {
			t.Errorf("%s: got %q, want %q", variable, got, want)
		}
	}
}

func TestOnlyThePasswordOfAnAddress(t *testing.T) {
	m := withVariables("DATABASE_URL=postgres://shop:p%40ss-W0rd-9981@db/shop", "DB=Server=db;Password="+value+";")
	got, names := m.Mask("postgres://shop:p%40ss-W0rd-9981@db/shop p@ss-W0rd-9981 Server=db " + value)
	hidden := mask.For("DATABASE_URL")
	want := "postgres://shop:" + hidden + "@db/shop " + hidden + " Server=db " + mask.For("DB")
	if got != want || !slices.Equal(names, []string{"DATABASE_URL", "DB"}) {
		t.Errorf("got %q, %q", got, names)
	}
}

func TestSpellings(t *testing.T) {
	const odd = `pa"ss\wo<rd>/é &more`
	escaped, _ := json.Marshal(odd)
	for _, text := range []string{
		odd, string(escaped[1 : len(escaped)-1]), url.QueryEscape(odd), `pa\"ss\\wo<rd>/\u00e9 &more`,
	} {
		if got, _ := withVariables("DB_PASSWORD=" + odd).Mask("(" + text + ")"); got != "("+mask.For("DB_PASSWORD")+")" {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestValuesInOutput(t *testing.T) {
	const jwtStart = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJ"
	m := withVariables("API_KEY="+value, "NOTE_SECRET=first line of it\nsecond line of it", "A_JWT="+jwtStart+value[3:])
	hidden, note := mask.For("API_KEY"), mask.For("NOTE_SECRET")
	for text, want := range map[string]string{
		"x" + value + value + "y":                       "x" + hidden + hidden + "y",
		"key=" + value[:14] + "…":                       "key=" + hidden + "…",
		"key=" + value[:12]:                             "key=" + hidden,
		"  1\tfirst line of it\n  2\tsecond line of it": "  1\t" + note + "\n  2\t" + note,
		`first line of it\nsecond line of it`:           note,
		jwtStart + "zdWIi":                              jwtStart + "zdWIi",
		"nothing here\r\n\xff":                          "nothing here\r\n\xff",
	} {
		if got, _ := m.Mask(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestShapes(t *testing.T) {
	hiddenKey, hiddenToken := mask.For("private key"), mask.For("token")
	for text, want := range map[string]string{
		"TOKEN=" + token + ".":                           "TOKEN=" + hiddenToken + ".",
		`"a\n` + token + `\n"`:                           `"a\n` + hiddenToken + `\n"`,
		"\x1b[01;31m" + token:                            "\x1b[01;31m" + hiddenToken,
		"https://x:" + token + "@host/":                  "https://x:" + hiddenToken + "@host/",
		"id AKIA" + "Q7RK2MXW5ZPL4VTN":                   "id " + hiddenToken,
		"a\n" + key + "\nb":                              "a\n" + hiddenKey + "\nb",
		strings.ReplaceAll(key, "\n", `\n`) + `"`:        hiddenKey + `"`,
		strings.ReplaceAll(key, "\n", "\nkey.pem:12:\t"): hiddenKey,
		key[:120]:        hiddenKey,
		"…\n" + key[93:]: "…\n" + hiddenKey,
		key + "\n" + key: hiddenKey + "\n" + hiddenKey,
	} {
		if got, _ := withVariables().Mask(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLookalikes(t *testing.T) {
	for _, text := range []string{
		`if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return "-----END PRIVATE KEY-----"`,
		"-----BEGIN CERTIFICATE-----\n" + line1 + "\n-----END CERTIFICATE-----",
		"base64,eyJ2ZXJzaW9uIjozLCJmaWxlIjoiaW5kZXguanMifQ", "ghp_" + strings.Repeat("x", 36), "AKIAIOSFODNN7EXAMPLE",
		"sk-ecdsa-sha2-nistp256@openssh.com", "npm_config_userAgentString", "task-" + value,
	} {
		if got, names := withVariables().Mask(text); got != text || names != nil {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func manyVariables(count int) (environ []string) {
	for i := range count {
		environ = append(environ, fmt.Sprintf("A%d_TOKEN=shared-start-%06d", i, i))
	}
	return environ
}

func TestValuesThatStartAlike(t *testing.T) {
	environ := manyVariables(2000)
	m := withVariables(environ...)
	for _, variable := range environ {
		name, text, _ := strings.Cut(variable, "=")
		if got, _ := m.Mask(text + "\n"); got != mask.For(name)+"\n" {
			t.Fatalf("%s: got %q", variable, got)
		}
	}
}

func BenchmarkValues(b *testing.B) {
	text := strings.Repeat("ok  \tshop/internal/cart\t0.012s\tshared-start-x\n", 20_000)
	for _, count := range []int{10, 100, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			m := withVariables(manyVariables(count)...)
			m.Mask(text)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				m.Mask(text)
			}
		})
	}
}

// FuzzMask checks that a value which is masked by itself is masked within any text, and that text with nothing to mask
// is unchanged.
func FuzzMask(f *testing.F) {
	f.Add("key=", value, "\n")
	f.Add(key[:100], "abababababab1abab", token)
	f.Add("é", "first line of it\nsecond line of it", key[60:])
	f.Fuzz(func(t *testing.T, before, secret, after string) {
		m := withVariables("API_KEY=" + secret)
		text := before + secret + after
		got, names := m.Mask(text)
		if (got == text) != (len(names) == 0) {
			t.Fatalf("got %q with the names %q", got, names)
		}
		if alone, _ := m.Mask(secret); alone != mask.For("API_KEY") {
			return
		}
		for _, shown := range strings.Split(got, mask.For("API_KEY")) {
			if strings.Contains(shown, secret) && !strings.Contains(shown, mask.Start) {
				t.Fatalf("%q shows the value", got)
			}
		}
	})
}

func TestKeysInVariables(t *testing.T) {
	document, _ := json.Marshal(map[string]string{"type": "service_account", "private_key": key})
	for _, stored := range []string{
		key, strings.ReplaceAll(key, "\n", `\n`), strings.ReplaceAll(key, "\n", " "), string(document),
	} {
		got, _ := withVariables("SIGNER=" + stored).Mask("service_account\n 7\t" + line2 + "\n")
		if want := "service_account\n 7\t" + mask.For("SIGNER") + "\n"; got != want {
			t.Errorf("%q: got %q", stored, got)
		}
	}
}

// TestGeneratedValues checks that no test of what is ordinary lets a generated secret through.
func TestGeneratedValues(t *testing.T) {
	const digits, lower = "0123456789", "abcdefghijklmnopqrstuvwxyz"
	letters := lower + strings.ToUpper(lower)
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{
		digits + "abcdef", digits + lower, digits + letters + "+/", digits + letters + "-_", digits + letters + "!@#$%^&*",
	} {
		for range 500 {
			generated := make([]byte, 16+random.IntN(32))
			for i := range generated {
				generated[i] = alphabet[random.IntN(len(alphabet))]
			}
			if got, _ := withVariables("API_KEY=" + string(generated)).Mask(string(generated)); got != mask.For("API_KEY") {
				t.Errorf("%s: got %s", generated, got)
			}
		}
	}
}
