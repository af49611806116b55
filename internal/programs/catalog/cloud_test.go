package catalog

import (
	"os"
	"strings"
	"testing"

	"permhook/internal/effects"
)

// TestCloudSecrets checks operations that were taken from the providers' API models and command definitions.
func TestCloudSecrets(t *testing.T) {
	text, err := os.ReadFile("testdata/cloud.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		want, command, _ := strings.Cut(strings.TrimSpace(line), " ")
		use, got := describeLine(command), "pass"
		if use.Prints == effects.Secret {
			got = "secret"
		} else if presetOf(use) != "" {
			got = "allow"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}

func TestIssuingACredentialIsAlsoAChange(t *testing.T) {
	use := describeLine("aws ec2 create-key-pair --key-name a")
	if use.Prints != effects.Secret || use.Risks.String() != "infra.change" {
		t.Errorf("got risks %q and output %v", use.Risks.String(), use.Prints)
	}
}

func TestCloudOutputFiles(t *testing.T) {
	for _, line := range []string{
		"gcloud kms keys versions describe 1 --key k --attestation-file=out",
		"gcloud kms keys versions describe 1 --attest out",
		"gcloud kms keys versions get-public-key 1 --output-file out",
		"gcloud kms decrypt --plaintext-file out",
		"gcloud secrets versions access 1 --out-file out",
		"gcloud iam service-accounts keys create out --iam-account a",
		"aws s3api get-object --bucket a --key b out",
		"aws lambda invoke out --function-name a",
		"az storage blob download -n a -f out",
	} {
		if got := showEffects(describeLine(line)); !strings.Contains(got, "edit out") || strings.Count(got, "edit") > 1 {
			t.Errorf("%s: got %q, want an edit of out alone", line, got)
		}
	}
}
