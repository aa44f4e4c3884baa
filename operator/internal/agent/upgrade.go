package agent

import (
	"path"
	"strings"

	"skyhook.example/operator/internal/agent/hostfs"
)

// upgradeFile, in the copy directory, holds the versions that this pass upgrades to and from.
const upgradeFile = ".upgrade-versions"

// findPreviousVersion gives the same answer throughout a pass. The history alone would not: once the
// check has passed it names the new version, and the stage may still be run again.
func (s *stage) findPreviousVersion() (string, error) {
	installed, err := s.store.InstalledVersion(s.config.Name)
	if err != nil {
		return "", err
	}
	file, prefix := path.Join(s.copyDir, upgradeFile), s.config.Version+" from "
	if installed != s.config.Version {
		return installed, s.host.WriteState(file, prefix+installed)
	}
	content, err := s.host.ReadFile(file)
	if err != nil && !hostfs.IsAbsent(err) {
		return "", err
	}
	if previous, found := strings.CutPrefix(string(content), prefix); found {
		return previous, nil
	}
	return installed, nil
}
