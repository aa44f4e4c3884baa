package state

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"syscall"
	"time"

	"skyhook.example/operator/internal/agent/hostfs"
)

// What the history says in place of a version.
const (
	UnknownVersion = "unknown"
	Uninstalled    = "uninstalled"
)

const maxHistoryEntries = 100

type history struct {
	Current string         `json:"current-version"`
	Entries []historyEntry `json:"history"`
}

type historyEntry struct {
	Version string `json:"version"`
	// Time stays text, so that an older agent's spelling of it survives.
	Time string `json:"time"`
}

// InstalledVersion is the version last recorded for a package, Uninstalled, or UnknownVersion.
func (s Store) InstalledVersion(name string) (string, error) {
	version := UnknownVersion
	err := s.withHistory(name, func(past history) error {
		if past.Current != "" {
			version = past.Current
		}
		return nil
	})
	return version, err
}

// VersionBefore is what the package was before it became version, or UnknownVersion. It writes nothing.
func (s Store) VersionBefore(name, version string) string {
	var past history
	if content, err := s.Host.ReadFile(s.HistoryFile(name)); err != nil || json.Unmarshal(content, &past) != nil {
		return UnknownVersion
	}
	for _, entry := range past.Entries {
		if entry.Version != version {
			return entry.Version
		}
	}
	return UnknownVersion
}

// RecordVersion makes version the package's current one.
func (s Store) RecordVersion(name, version string, now time.Time) error {
	return s.withHistory(name, func(past history) error {
		entries := append([]historyEntry{{version, now.UTC().Format(time.RFC3339Nano)}}, past.Entries...)
		encoded, err := json.Marshal(history{version, entries[:min(len(entries), maxHistoryEntries)]})
		if err != nil {
			return err
		}
		return s.Host.WriteState(s.HistoryFile(name), string(encoded)+"\n")
	})
}

// withHistory holds a lock around use, because two packages built from one image share a history and run at once.
func (s Store) withHistory(name string, use func(history) error) error {
	file := s.HistoryFile(name)
	local, err := s.Host.MakeDir(path.Dir(file))
	if err != nil {
		return err
	}
	lock, err := os.Open(local)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return fmt.Errorf("locking %s: %w", path.Dir(file), err)
	}
	past, err := s.readHistory(file)
	if err != nil {
		return err
	}
	return use(past)
}

// readHistory sets an unparsable file aside and starts afresh.
func (s Store) readHistory(file string) (history, error) {
	content, err := s.Host.ReadFile(file)
	if hostfs.IsAbsent(err) {
		return history{}, nil
	} else if err != nil {
		return history{}, err
	}
	var past history
	if json.Unmarshal(content, &past) != nil {
		return history{}, s.Host.Rename(file, path.Base(file)+".backup")
	}
	return past, nil
}
