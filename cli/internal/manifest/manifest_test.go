package manifest_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"skyhook.example/cli/internal/manifest"
)

const tuning = `apiVersion: nodewright.nvidia.com/v1alpha1
kind: NodeWright
metadata:
  name: tuning
spec:
  interruptionBudget:
    count: 1
  packages:
    sysctl:
      image: example.com/sysctl
      version: 1.10.0
      configMap:
        apply.sh: |
          echo "grüß dich"
          true
`

func read(t *testing.T, source string) *manifest.Set {
	t.Helper()
	set, err := manifest.Read([]string{"-"}, strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func edited(old, replacement string) string { return strings.Replace(tuning, old, replacement, 1) }

func TestEverySpellingReadsTheSame(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tuning)
	want := read(t, tuning).Objects[0].Value
	for name, source := range map[string]string{
		"byte order mark":   "\ufeff" + tuning,
		"UTF-16":            utf16,
		"CRLF":              strings.ReplaceAll("---\n"+tuning+"---\n", "\n", "\r\n"),
		"legacy group":      edited("nodewright.nvidia.com/v1alpha1\nkind: NodeWright", "skyhook.nvidia.com/v1alpha1\nkind: Skyhook"),
		"among other kinds": "# comment\n---\napiVersion: v1\nkind: Namespace\n--- # next\n" + tuning + "---\n- op: add\n",
		"in a List":         "apiVersion: v1\nkind: List\nitems:\n- " + strings.ReplaceAll(tuning, "\n", "\n  "),
		"with a status":     tuning + "status: {status: complete}\n",
	} {
		if set := read(t, source); len(set.Objects) != 1 || len(set.Problems) > 0 || !reflect.DeepEqual(set.Objects[0].Value, want) {
			t.Errorf("%s: got %+v", name, set)
		}
	}
}

func TestProblemsNameLineFieldAndFix(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{edited("1.10.0", "1.10"), `:11: spec.packages[sysctl].version: YAML reads 1.10 as the number 1.1, and this must be text; quote it: "1.10"`},
		{edited("1.10.0", "latest"), `:11: spec.packages[sysctl].version: Invalid value: "latest"`},
		{edited("configMap", "configmap"), `:12: spec.packages[sysctl].configmap: unknown field; did you mean "configMap"?`},
		{edited("count: 1", `count: "1"`), `:7: spec.interruptionBudget.count: must be a whole number`},
		{edited("count: 1", "count: 1\n    count: 2"), `:8: key "count" is also on line 7`},
		{edited("    count", "\tcount"), `:7: not valid YAML`},
		{strings.ReplaceAll(tuning+"---\n"+tuning, "\n", "\r"), `:16: not valid YAML: kubectl would not read the document that starts here`},
		{tuning + "--- {kind: NodeWright}\n", `:16: not valid YAML: kubectl would not read`},
		{"{}\n" + `{"apiVersion": "skyhook.nvidia.com/v1alpha1", "kind": "Skyhook", "metadata": {"name": "a", "annotations": {"b": "\ud83d\ude00"}},` + "\n" + `"spek": {}}`, `:3: spek: unknown field`},
		{edited("v1alpha1", "v1"), `:1: apiVersion: apiVersion "nodewright.nvidia.com/v1" has no kind "NodeWright"`},
		{edited("grüß", "gr\xfc\xdf"), `:14: this is not UTF-8 text`},
		{tuning + "  rollout: {soak: 1d}\n", `:16: spec.rollout.soak: must be a duration`},
		{tuning + "  drift: {action: Fix}\n", `:16: spec.drift.action: `},
		{"kind: Namespace\r\n---\r\n" + edited("spec", "spek"), `:7: spek: unknown field; did you mean "spec"?`},
		{strings.Repeat("#", manifest.MaxFileSize+1), `:1: the file is larger than 16 MiB`},
	} {
		if set := read(t, c.source); len(set.Objects) > 0 || len(set.Problems) != 1 || !strings.HasPrefix(set.Problems[0].String(), "<stdin>"+c.want) {
			t.Errorf("want %s, got %v", c.want, set.Problems)
		}
	}
}

func TestADirectoryStandsForItsManifests(t *testing.T) {
	dir := t.TempDir()
	if _, err := manifest.Read([]string{dir}, nil); err == nil || !strings.Contains(err.Error(), "found no NodeWright") {
		t.Errorf("an empty directory gives %v", err)
	}
	for name, source := range map[string]string{"a.yaml": tuning, "prod/b.YML": tuning, "notes.txt": "{", ".git/c.yaml": "{"} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if set, err := manifest.Read([]string{dir}, nil); err != nil || len(set.Objects) != 2 || len(set.Problems) > 0 {
		t.Errorf("got %+v, %v", set, err)
	}
}
