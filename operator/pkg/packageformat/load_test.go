package packageformat_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"skyhook.example/operator/pkg/packageformat"
)

func packageWith(install string) fstest.MapFS {
	return fstest.MapFS{
		"config.json":                  {Data: []byte(sample)},
		"skyhook_dir/install.sh":       {Data: []byte(install)},
		"skyhook_dir/install_check.sh": {Data: []byte("\x7fELF\r\n")},
	}
}

func TestLintRefusesProgramsThatCannotStart(t *testing.T) {
	for script, want := range map[string]string{
		"#!/bin/sh\r\ntrue\r\n": "has CRLF",
		"true\n":                "has no shebang",
		"#!\n":                  "has no shebang",
		"":                      "has no shebang",
		"\ufeff#!/bin/sh\n":     "starts with a byte order mark",
	} {
		if _, err := packageformat.Lint(packageWith(script)); err == nil || !strings.HasPrefix(err.Error(), "skyhook_dir/install.sh: "+want) {
			t.Errorf("%q: got %v, want %q", script, err, want)
		}
		if _, err := packageformat.Load(packageWith(script)); err != nil {
			t.Errorf("%q: a step that may never run stopped Load: %v", script, err)
		}
	}
}

func TestInterpreterIsTheShebangsFirstWord(t *testing.T) {
	files := packageWith("#! /usr/bin/env bash\nprintf '\r'\n")
	for file, want := range map[string]string{"install.sh": "/usr/bin/env", "install_check.sh": ""} {
		if got, err := packageformat.Interpreter(files, "skyhook_dir/"+file); got != want || err != nil {
			t.Errorf("%s: got %q, %v", file, got, err)
		}
	}
}

func TestWarningsNameStepsWithoutTheirCheck(t *testing.T) {
	for check, want := range map[string][]string{
		"install_check.sh": nil,
		"install.sh":       nil,
		"other.sh":         {`config.json: apply step "install.sh" has no "install_check.sh" in apply-check`},
	} {
		config, err := packageformat.Parse([]byte(edited("install_check.sh", check)))
		if got := config.Warnings(); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", check, got, err)
		}
	}
}

func TestOnlyLintRefusesARepeatedKey(t *testing.T) {
	files := packageWith("#!/bin/sh\n")
	files["config.json"].Data = []byte(edited(`"apply":`, `"apply": [], "apply":`))
	if _, err := packageformat.Lint(files); err == nil || !strings.Contains(err.Error(), `line 7: the key "apply" appears twice`) {
		t.Errorf("Lint: %v", err)
	}
	if config, err := packageformat.Load(files); err != nil || len(config.Modes[packageformat.Apply]) != 1 {
		t.Errorf("Load should take the later value: %+v, %v", config, err)
	}
}
