// Command crd-rules merges validation rules into generated CRDs, in place.
//
//	crd-rules RULES_DIR CRD...
//
// Markers cannot reach inside Kubernetes' own types, and hold a CEL rule on one line only.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"sigs.k8s.io/yaml"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "crd-rules:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 2 {
		return errors.New("usage: crd-rules RULES_DIR CRD")
	}
	files, err := filepath.Glob(filepath.Join(args[0], "*.yaml"))
	if err != nil || len(files) == 0 {
		return fmt.Errorf("no rule files in %s", args[0])
	}
	var patches []patch
	for _, file := range files {
		more, err := readPatches(file)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		patches = append(patches, more...)
	}
	for _, file := range args[1:] {
		if err := patchFile(file, patches); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

func patchFile(file string, patches []patch) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var crd object
	if err := yaml.Unmarshal(text, &crd); err != nil {
		return err
	}
	spec := child(crd, "spec")
	kind, _ := child(spec, "names")["kind"].(string)
	versions, _ := spec["versions"].([]any)
	for _, version := range versions {
		fields, _ := version.(object)
		for _, p := range patches {
			if err := p.apply(kind, child(child(fields, "schema"), "openAPIV3Schema")); err != nil {
				return err
			}
		}
	}
	if text, err = yaml.Marshal(crd); err != nil {
		return err
	}
	return os.WriteFile(file, append([]byte("---\n"), text...), 0o644)
}
