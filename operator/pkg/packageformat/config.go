// Package packageformat reads and checks a package directory. The agent and
// `skyhookctl package lint` both use it, so they cannot disagree.
package packageformat

import (
	"iter"
	"slices"
	"strings"
)

// The layout of a package.
const (
	// ImageDir is where a package image holds the package.
	ImageDir = "/skyhook-package"
	// ConfigFile is the manifest.
	ConfigFile = "config.json"
	// StepDir holds the programs that steps name.
	StepDir = "skyhook_dir"
	// OverlayDir is the tree that is laid over the host's root.
	OverlayDir = "root_dir"
	// ConfigMapDir holds the keys of the NodeWright's configMap as files.
	ConfigMapDir = "configmaps"
)

// Mode names a list of steps: either work, or the check of that work.
type Mode string

// The work modes. Check gives the mode that verifies each.
const (
	Apply         Mode = "apply"
	Configure     Mode = "config"
	PostInterrupt Mode = "post-interrupt"
	Upgrade       Mode = "upgrade"
	Uninstall     Mode = "uninstall"
)

const checkSuffix = "-check"

// WorkModes lists the modes that change a host.
func WorkModes() []Mode {
	return []Mode{Apply, Configure, PostInterrupt, Upgrade, Uninstall}
}

// Valid reports whether m is a work mode or the check of one.
func (m Mode) Valid() bool { return slices.Contains(WorkModes(), m.Work()) }

// IsCheck reports whether m verifies rather than changes.
func (m Mode) IsCheck() bool { return strings.HasSuffix(string(m), checkSuffix) }

// Work is the work half of m's pair.
func (m Mode) Work() Mode { return Mode(strings.TrimSuffix(string(m), checkSuffix)) }

// Check is the check half of m's pair.
func (m Mode) Check() Mode { return m.Work() + checkSuffix }

// Config is config.json, schema v1.
type Config struct {
	SchemaVersion       string          `json:"schema_version"`
	Name                string          `json:"package_name"`
	Version             string          `json:"package_version"`
	ExpectedConfigFiles []string        `json:"expected_config_files"`
	Modes               map[Mode][]Step `json:"modes"`
}

// Step is one program to run.
type Step struct {
	Name        string   `json:"name"`
	Path        string   `json:"path"`
	Arguments   []string `json:"arguments"`
	ReturnCodes []int    `json:"returncodes"`
	OnHost      bool     `json:"on_host"`
	// Idempotent steps are safe to repeat, so the agent never skips them.
	Idempotent bool `json:"idempotence"`
	// TakesVersions steps get the previous and the current version as their arguments.
	TakesVersions bool              `json:"upgrade_step"`
	Env           map[string]string `json:"env,omitempty"`
}

// Steps yields every step with its mode, in a fixed order.
func (c Config) Steps() iter.Seq2[Mode, Step] {
	return func(yield func(Mode, Step) bool) {
		for _, work := range WorkModes() {
			for _, mode := range []Mode{work, work.Check()} {
				for _, step := range c.Modes[mode] {
					if !yield(mode, step) {
						return
					}
				}
			}
		}
	}
}
