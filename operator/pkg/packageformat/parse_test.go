package packageformat_test

import (
	"encoding/json"
	"errors"
	"path"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"skyhook.example/operator/pkg/packageformat"
)

const sample = `{
  "schema_version": "v1",
  "package_name": "my_package",
  "package_version": "1.2.3-rc.1+build",
  "expected_config_files": ["key"],
  "modes": {
    "apply": [{"name": "install", "path": "install.sh", "arguments": ["é"], "returncodes": [0, 2],
      "on_host": true, "idempotence": false, "upgrade_step": false, "env": {"A": "b"}}],
    "apply-check": [{"upgrade_step": false, "idempotence": true, "on_host": false, "returncodes": [0],
      "arguments": [], "path": "install_check.sh", "name": "verify"}]
  }
}`

func edited(from, to string) string { return strings.Replace(sample, from, to, 1) }

func utf16(order unicode.Endianness) string {
	text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(sample)
	return text
}

var equivalentConfigs = map[string]string{
	"plain":              sample,
	"byte order mark":    "\ufeff" + sample,
	"CRLF":               strings.ReplaceAll(sample, "\n", "\r\n"),
	"UTF-16 LE":          utf16(unicode.LittleEndian),
	"UTF-16 BE":          utf16(unicode.BigEndian),
	"other key order":    strings.Replace(edited(`"schema_version": "v1",`, ""), "\n}", `,"schema_version": "v1"}`, 1),
	"escaped characters": edited("é", `\u00e9`),
	"whole floats":       edited("[0, 2]", "[0.0, 2e0]"),
	"unused keys":        strings.Replace(edited(`"modes"`, `"root_dir": "/", "x": 1, "modes"`), `"env"`, `"requires_interrupt": true, "env"`, 1),
}

func TestParseReadsAConfigHoweverItWasSaved(t *testing.T) {
	want := packageformat.Config{
		SchemaVersion: "v1", Name: "my_package", Version: "1.2.3-rc.1+build", ExpectedConfigFiles: []string{"key"},
		Modes: map[packageformat.Mode][]packageformat.Step{
			"apply":       {{Name: "install", Path: "install.sh", Arguments: []string{"é"}, ReturnCodes: []int{0, 2}, OnHost: true, Env: map[string]string{"A": "b"}}},
			"apply-check": {{Name: "verify", Path: "install_check.sh", Arguments: []string{}, ReturnCodes: []int{0}, Idempotent: true}},
		},
	}
	for name, text := range equivalentConfigs {
		if got, err := packageformat.Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

var brokenConfigs = []struct{ text, want string }{
	{"", "the file is empty"},
	{sample[:40], "line 3, column 12: not valid JSON"},
	{edited(`["key"]`, `["key",]`), "line 5, column 35: not valid JSON: invalid character ']' looking for beginning of value; remove the comma"},
	{"// mine\n" + sample, "JSON has no comments"},
	{edited(`"v1"`, `“v1”`), "straight double quotes"},
	{edited("é", "\xe9"), "save it as UTF-8"},
	{"\ufeff" + edited("é", "\xe9"), "save it as UTF-8"},
	{"[]", "want object"},
	{edited(`"v1"`, `"v2"`), "'/schema_version': value must be 'v1'"},
	{edited(`"expected_config_files"`, `"expected"`), "missing property 'expected_config_files'"},
	{edited(`"on_host": true,`, ""), "'/modes/apply/0': missing property 'on_host'"},
	{edited(`"on_host": true`, `"on_host": "true"`), "'/modes/apply/0/on_host': got string, want boolean"},
	{edited("[0, 2]", "[]"), "/modes/apply/0/returncodes"},
	{edited("my_package", "../up"), `package_name "../up"`},
	{edited("my_package", ".."), `package_name ".."`},
	{edited("1.2.3-rc.1+build", "v1.2.3"), "semantic version"},
	{edited("1.2.3-rc.1+build", "1.2"), "semantic version"},
	{edited("1.2.3-rc.1+build", ""), "semantic version"},
	{edited(`["key"]`, `["../key"]`), "inside configmaps/"},
	{edited(`"apply":`, `"interrupt":`), `unknown mode "interrupt"`},
	{edited(`"apply":`, `"config-check":`), "the package does nothing"},
	{edited(`"apply-check":`, `"config-check":`), `"apply" has steps but "apply-check" has none`},
	{edited(`"install"`, `"in stall"`), "name may hold only"},
	{edited("install.sh", "/bin/sh"), `path "/bin/sh" must be relative`},
	{edited("install.sh", "a/../../b"), "stay inside"},
	{edited(`"upgrade_step": false`, `"upgrade_step": true`), "upgrade_step may be true only in"},
	{strings.ReplaceAll(edited(`"upgrade_step": false`, `"upgrade_step": true`), `"apply`, `"upgrade`), "arguments must be empty"},
	{edited("é", `\u0000`), "NUL"},
	{edited(`"A"`, `"A=B"`), `env "A=B"`},
}

func TestParseNamesTheFileAndTheCause(t *testing.T) {
	for _, broken := range brokenConfigs {
		_, err := packageformat.Parse([]byte(broken.text))
		if err == nil || !strings.HasPrefix(err.Error(), "config.json: ") || !strings.Contains(err.Error(), broken.want) {
			t.Errorf("got %v, want an error about config.json with %q", err, broken.want)
		}
	}
}

func TestParseHasASizeLimit(t *testing.T) {
	largest := sample + strings.Repeat(" ", packageformat.MaxConfigBytes-len(sample))
	if _, err := packageformat.Parse([]byte(largest)); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := packageformat.Parse([]byte(largest + " ")); err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") {
		t.Errorf("over the limit: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range equivalentConfigs {
		f.Add([]byte(text))
	}
	for _, broken := range brokenConfigs {
		f.Add([]byte(broken.text))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		config, err := packageformat.Parse(content)
		if err != nil {
			if problems, _ := errors.AsType[packageformat.Problems](err); len(problems) == 0 {
				t.Fatalf("refused without naming a problem: %v", err)
			}
			return
		}
		if path.Dir(path.Dir(path.Join("/flags", config.Name, config.Version))) != "/flags" {
			t.Errorf("name %q and version %q lead out of their directory", config.Name, config.Version)
		}
		for _, step := range config.Steps() {
			if !strings.HasPrefix(step.File(), "skyhook_dir/") {
				t.Errorf("path %q leads out of skyhook_dir", step.Path)
			}
		}
		saved, _ := json.Marshal(config)
		if _, err := packageformat.Parse(saved); err != nil {
			t.Errorf("accepted, but refused when saved again: %v", err)
		}
	})
}
