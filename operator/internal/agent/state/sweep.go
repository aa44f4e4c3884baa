package state

import (
	"errors"
	"path"
	"regexp"

	"skyhook.example/operator/internal/agent/hostfs"
)

const (
	// versionPattern allows a hyphen only after a dot. Package names have no dots, so "foo-2-1.0.0" can
	// only be version 1.0.0 of foo-2.
	versionPattern = `v?\d+(?:\.\d[0-9A-Za-z.+-]*)?`
	uidPattern     = `[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`
)

// passSuffix is what follows the NodeWright's name in ResourceID.Pass.
var passSuffix = regexp.MustCompile(`(?:-` + uidPattern + `)?-\d+$`)

// Sweep removes the copy directories and interrupt markers of this package's earlier passes.
// Other packages share the state directory and may be running, so theirs are left alone.
func (s Store) Sweep(current ResourceID, copyDir string) error {
	err := s.removeFrom(s.markerRoot(), func(name string) bool { return isOldMarkerDir(name, current) })
	if path.Dir(copyDir) != s.Dir {
		return err // not the operator's layout, so nothing says which copies are old
	}
	copyOfPackage := copyDirPattern(current.Package)
	return errors.Join(err, s.removeFrom(s.Dir, func(name string) bool {
		return name != path.Base(copyDir) && copyOfPackage.MatchString(name)
	}))
}

func copyDirPattern(pkg string) *regexp.Regexp {
	return regexp.MustCompile(`^` + regexp.QuoteMeta(pkg) + `-` + versionPattern + `-` + uidPattern + `-\d+(?:` + regexp.QuoteMeta(PartialSuffix) + `)?$`)
}

// PartialSuffix marks a copy directory that is still being filled.
const PartialSuffix = ".partial"

func isOldMarkerDir(name string, current ResourceID) bool {
	id, err := ParseResourceID(name)
	return err == nil && id != current && id.Package == current.Package &&
		passSuffix.ReplaceAllString(id.Pass, "") == passSuffix.ReplaceAllString(current.Pass, "")
}

func (s Store) removeFrom(dir string, isOld func(name string) bool) error {
	entries, err := s.Host.ReadDir(dir)
	if hostfs.IsAbsent(err) {
		return nil
	}
	failures := []error{err}
	for _, entry := range entries {
		if entry.IsDir() && isOld(entry.Name()) {
			failures = append(failures, s.Host.Remove(path.Join(dir, entry.Name())))
		}
	}
	return errors.Join(failures...)
}
