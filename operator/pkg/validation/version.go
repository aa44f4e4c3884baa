package validation

import (
	"strings"

	"golang.org/x/mod/semver"
)

// CompareVersions returns -1, 0 or 1 as a is lower than, level with or higher than b. The leading "v"
// is optional, build metadata is ignored, and an invalid version is lower than every valid one.
func CompareVersions(a, b string) int { return semver.Compare(withV(a), withV(b)) }

func validVersion(version string) bool { return semver.IsValid(withV(version)) }

func withV(version string) string { return "v" + strings.TrimPrefix(version, "v") }
