package packageformat

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/mod/semver"
)

var stepName = regexp.MustCompile(`^[\pL\pN_.-]+$`)

// IsPathComponent reports whether name can stand as one file name, and so cannot lead out of a directory.
func IsPathComponent(name string) bool {
	return staysInside(name) && !strings.Contains(name, "/") && len(name) <= 255
}

func staysInside(relative string) bool {
	clean := path.Clean(relative)
	return !path.IsAbs(clean) && clean != "." && clean != ".." && !strings.HasPrefix(clean, "../") &&
		!strings.ContainsFunc(relative, unicode.IsControl)
}

func isStrictSemver(version string) bool {
	v := "v" + version
	return semver.Canonical(v)+semver.Build(v) == v
}

// Validate applies the rules that need no files, and returns Problems if any is broken.
func (c Config) Validate() error {
	var problems Problems
	if !IsPathComponent(c.Name) {
		problems.inConfig("package_name %q must be usable as one directory name, such as my-package", c.Name)
	}
	if !isStrictSemver(c.Version) {
		problems.inConfig(`package_version %q must be a semantic version with three numbers and no "v", such as 1.0.0`, c.Version)
	}
	for _, file := range c.ExpectedConfigFiles {
		if !staysInside(file) {
			problems.inConfig("expected_config_files entry %q must name a file inside %s/", file, ConfigMapDir)
		}
	}
	c.validateModes(&problems)
	for mode, step := range c.Steps() {
		for _, fault := range stepFaults(mode, step) {
			problems.inConfig("%s step %q: %s", mode, step.Name, fault)
		}
	}
	return problems.orNil()
}

func (c Config) validateModes(problems *Problems) {
	for _, mode := range slices.Sorted(maps.Keys(c.Modes)) {
		if !mode.Valid() {
			problems.inConfig("unknown mode %q; use one of %v, or one of them with %q", mode, WorkModes(), checkSuffix)
		}
	}
	doesWork := false
	for _, work := range WorkModes() {
		if len(c.Modes[work]) == 0 {
			continue
		}
		doesWork = true
		if len(c.Modes[work.Check()]) == 0 {
			problems.inConfig("mode %q has steps but %q has none; add a step that verifies the work", work, work.Check())
		}
	}
	if !doesWork {
		problems.inConfig("the package does nothing; add a step to one of %v", WorkModes())
	}
}

func stepFaults(mode Mode, step Step) []string {
	var faults []string
	if !stepName.MatchString(step.Name) {
		faults = append(faults, `name may hold only letters, digits, "_", "-" and "."`)
	}
	if !staysInside(step.Path) {
		faults = append(faults, fmt.Sprintf("path %q must be relative to %s/ and stay inside it", step.Path, StepDir))
	}
	if step.TakesVersions && mode.Work() != Upgrade {
		faults = append(faults, fmt.Sprintf("upgrade_step may be true only in %q and %q", Upgrade, Upgrade.Check()))
	}
	if step.TakesVersions && len(step.Arguments) > 0 {
		faults = append(faults, "arguments must be empty, because an upgrade_step is given the two versions")
	}
	if strings.ContainsRune(strings.Join(step.Arguments, ""), 0) {
		faults = append(faults, "an argument holds a NUL character, which no program can be given")
	}
	for _, name := range slices.Sorted(maps.Keys(step.Env)) {
		if name == "" || strings.ContainsAny(name, "=\x00") || strings.ContainsRune(step.Env[name], 0) {
			faults = append(faults, fmt.Sprintf(`env %q needs a name without "=", and no NUL character`, name))
		}
	}
	return faults
}

// Warnings lists what is allowed but probably a mistake.
func (c Config) Warnings() []string {
	var warnings []string
	for mode, step := range c.Steps() {
		if mode.IsCheck() {
			continue
		}
		extension := path.Ext(step.Path)
		paired := strings.TrimSuffix(step.Path, extension) + "_check" + extension
		// One script that serves both modes is its own check.
		checksIt := func(check Step) bool { return check.Path == paired || check.Path == step.Path }
		if !slices.ContainsFunc(c.Modes[mode.Check()], checksIt) {
			warnings = append(warnings, fmt.Sprintf("%s: %s step %q has no %q in %s", ConfigFile, mode, step.Path, paired, mode.Check()))
		}
	}
	return warnings
}
