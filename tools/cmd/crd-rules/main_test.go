package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const skyhookCRD = `
spec:
  names: {kind: Skyhook}
  versions:
    - schema: {openAPIV3Schema: {properties: {spec: {additionalProperties: {items: {enum: [a], type: string}}}}}}
`

func patched(t *testing.T, rules string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	crd := filepath.Join(dir, "crd")
	for file, text := range map[string]string{crd: skyhookCRD, filepath.Join(dir, "rules.yaml"): rules} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := run([]string{dir, crd}); err != nil {
		return "", err
	}
	text, err := os.ReadFile(crd)
	return strings.Join(strings.Fields(string(text)), " "), err
}

func TestMergesExpandedRulesIntoTheLegacyKindToo(t *testing.T) {
	got, err := patched(t, `
define: {OUTER: "${INNER}  ${SUBJECT}", INNER: b}
rules:
  - {subjects: {NodeWright.spec.*.*: c}, schema: {enum: ["${OUTER}"], maxLength: 3}}
  - {at: [DeploymentPolicy.spec.other], schema: {maxLength: 4}}
`)
	if want := "items: enum: - a - b c maxLength: 3 type: string"; err != nil || !strings.Contains(got, want) {
		t.Errorf("got %q and %v, want it to hold %q", got, err, want)
	}
}

func TestRefusesARuleThatWouldBeLost(t *testing.T) {
	for rules, want := range map[string]string{
		"rules: [{at: [NodeWright.spec.typo], schema: {}}]":                               "has no field spec.typo",
		"rules: [{at: [Nodewright.spec], schema: {}}]":                                    "a path starts with one of",
		"rules: [{path: [NodeWright.spec], schema: {}}]":                                  "unknown field",
		`rules: [{at: [NodeWright.spec], schema: {pattern: "${SUBJECT}"}}]`:               "${SUBJECT} is not defined",
		`{define: {A: "${A}"}, rules: [{at: [NodeWright], schema: {pattern: "x ${A}"}}]}`: "defined by itself",
	} {
		if _, err := patched(t, rules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", rules, err, want)
		}
	}
}
