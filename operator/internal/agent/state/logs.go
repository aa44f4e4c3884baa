package state

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"skyhook.example/operator/internal/agent/hostfs"
)

const (
	keptLogs        = 5
	keptLogVersions = 5
	logTimeLayout   = "2006-01-02-150405.000000000"
)

// Logs is the log directory of one version of a package.
type Logs struct {
	Host hostfs.Root
	// Dir is <SKYHOOK_LOG_DIR>/<name>/<version>.
	Dir string
}

// LogSeries names the logs of one step or interrupt type, of which the newest few are kept.
type LogSeries struct {
	name string
	// index matches what the Python agent put between the name and the time.
	index string
}

// StepLogs is the series of the step with that path.
func StepLogs(stepPath string) LogSeries { return LogSeries{name: stepPath} }

// InterruptLogs is the series of an interrupt type.
func InterruptLogs(kind string) LogSeries {
	return LogSeries{name: path.Join("interrupts", kind), index: `(?:_\d+)?`}
}

// Create starts the next log of a series.
func (l Logs) Create(series LogSeries, now time.Time) (*os.File, error) {
	prefix := path.Join(l.Dir, series.name)
	dir, err := l.Host.MakeDir(path.Dir(prefix))
	if err != nil {
		return nil, err
	}
	stem := filepath.Join(dir, path.Base(prefix)+"-"+now.UTC().Format(logTimeLayout))
	name := stem + ".log"
	for clash := 1; ; clash++ {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, hostfs.StateFileMode)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
		name = fmt.Sprintf("%s-%d.log", stem, clash)
	}
}

// Reap removes the older logs of a series.
func (l Logs) Reap(series LogSeries) error {
	dir := path.Dir(path.Join(l.Dir, series.name))
	entries, err := l.Host.ReadDir(dir)
	if err != nil {
		return err
	}
	var failures []error
	for _, name := range expiredLogs(series, entryNames(entries)) {
		failures = append(failures, l.Host.Remove(path.Join(dir, name)), l.Host.Remove(path.Join(dir, name+".err")))
	}
	return errors.Join(failures...)
}

func expiredLogs(series LogSeries, names []string) []string {
	pattern := regexp.MustCompile("^" + regexp.QuoteMeta(path.Base(series.name)) + series.index +
		`-(\d{4}-\d\d-\d\d-\d{6}(?:\.\d{9})?)(?:-(\d+))?\.log$`)
	type log struct {
		name, time string
		clash      int
	}
	var logs []log
	for _, name := range names {
		if match := pattern.FindStringSubmatch(name); match != nil {
			clash, _ := strconv.Atoi(match[2]) // no number is the first of its instant
			logs = append(logs, log{name, match[1], clash})
		}
	}
	slices.SortFunc(logs, func(a, b log) int { return cmp.Or(cmp.Compare(b.time, a.time), cmp.Compare(b.clash, a.clash)) })
	var expired []string
	for _, old := range logs[min(len(logs), keptLogs):] {
		expired = append(expired, old.name)
	}
	return expired
}

var versionName = regexp.MustCompile(`^` + versionPattern + `$`)

// ReapOtherVersions removes the logs of all but the package's most recently used versions.
func (l Logs) ReapOtherVersions(now time.Time) error {
	local, err := l.Host.Resolve(l.Dir)
	if err != nil {
		return err
	}
	// A log in a subdirectory does not mark the version as used.
	if err := os.Chtimes(local, now, now); err != nil {
		return err
	}
	entries, err := l.Host.ReadDir(path.Dir(l.Dir))
	if err != nil {
		return err
	}
	var others []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.IsDir() && info.Name() != path.Base(l.Dir) && versionName.MatchString(info.Name()) {
			others = append(others, info)
		}
	}
	slices.SortFunc(others, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var failures []error
	for _, old := range others[min(len(others), keptLogVersions-1):] {
		failures = append(failures, l.Host.Remove(path.Join(path.Dir(l.Dir), old.Name())))
	}
	return errors.Join(failures...)
}

func entryNames(entries []fs.DirEntry) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}
