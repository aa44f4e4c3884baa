package packageformat

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
)

// File is where the step's program lies within the package.
func (s Step) File() string { return path.Join(StepDir, s.Path) }

// Load reads the package's config.json and makes sure that every step of every mode has its file.
func Load(pkg fs.FS) (Config, error) {
	config, _, err := readConfig(pkg)
	if err != nil {
		return Config{}, err
	}
	return config, config.checkStepFiles(func(file string) error { return requireFile(pkg, file) })
}

// Lint is Load, and also inspects every step's program, as the agent does just before it runs one.
// It refuses repeated keys too, which the agent tolerates for the sake of packages that are already published.
func Lint(pkg fs.FS) (Config, error) {
	config, content, err := readConfig(pkg)
	if err != nil {
		return Config{}, err
	}
	if err := refuseRepeatedKeys(content); err != nil {
		return Config{}, err
	}
	return config, config.checkStepFiles(func(file string) error {
		_, err := Interpreter(pkg, file)
		return err
	})
}

// CheckExpectedFiles makes sure that the package was given each of its expected_config_files.
func (c Config) CheckExpectedFiles(pkg fs.FS) error {
	var problems Problems
	for _, name := range c.ExpectedConfigFiles {
		if err := requireFile(pkg, path.Join(ConfigMapDir, name)); err != nil {
			problems = append(problems, fmt.Sprintf("%v; the package expects the key %q in its configMap", err, name))
		}
	}
	return problems.orNil()
}

func (c Config) checkStepFiles(check func(file string) error) error {
	var problems Problems
	var checked []string
	for mode, step := range c.Steps() {
		if slices.Contains(checked, step.File()) {
			continue
		}
		checked = append(checked, step.File())
		if err := check(step.File()); err != nil {
			problems = append(problems, fmt.Sprintf("%v (%s step %q)", err, mode, step.Name))
		}
	}
	return problems.orNil()
}

func readConfig(pkg fs.FS) (Config, []byte, error) {
	content, err := readStart(pkg, ConfigFile, MaxConfigBytes+1)
	if err != nil {
		return Config{}, nil, Problems{err.Error()}
	}
	config, err := Parse(content)
	return config, content, err
}

func readStart(pkg fs.FS, name string, limit int64) ([]byte, error) {
	if err := requireFile(pkg, name); err != nil {
		return nil, err
	}
	file, err := pkg.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}

func requireFile(pkg fs.FS, name string) error {
	info, err := fs.Stat(pkg, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: no such file in the package", name)
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s: not a regular file", name)
	}
	return nil
}
