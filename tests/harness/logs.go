package harness

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
)

// LogLine is one line that an operator logged at info or error.
type LogLine struct {
	Time    time.Time
	Message string
	// Error is empty at info.
	Error  string
	Values map[string]string
}

// Logs returns the lines with that message, or all for "", that have these values, given as key, value, key, value.
func (o *Operator) Logs(message string, values ...string) []LogLine {
	o.log.mu.Lock()
	defer o.log.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(o.log.lines), func(line LogLine) bool {
		return message != "" && line.Message != message || !hasPairs(line.Values, values)
	})
}

// Errors returns the lines logged at error.
func (o *Operator) Errors() []LogLine {
	return slices.DeleteFunc(o.Logs(""), func(line LogLine) bool { return line.Error == "" })
}

func (l LogLine) String() string {
	words := []string{l.Time.Format("05.000"), l.Message}
	if l.Error != "" {
		words = append(words, "ERROR="+l.Error)
	}
	for _, key := range slices.Sorted(maps.Keys(l.Values)) {
		if key != "reconcileID" {
			words = append(words, key+"="+l.Values[key])
		}
	}
	return strings.Join(words, " ")
}

// GomegaString keeps failure messages short.
func (l LogLine) GomegaString() string { return l.String() }

type logBook struct {
	mu    sync.Mutex
	lines []LogLine
	// starting has the controllers that wait for their caches. Only controller-runtime's log tells.
	starting map[string]bool
}

func (b *logBook) anyStarting() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.starting) > 0
}

type logSink struct {
	book   *logBook
	values []any
}

func (logSink) Init(logr.RuntimeInfo)          {}
func (logSink) Enabled(level int) bool         { return level == 0 }
func (s logSink) WithName(string) logr.LogSink { return s }

func (s logSink) WithValues(values ...any) logr.LogSink {
	return logSink{s.book, slices.Concat(s.values, values)}
}

func (s logSink) Info(_ int, message string, values ...any) { s.write(message, "", values) }

func (s logSink) Error(err error, message string, values ...any) {
	s.write(message, fmt.Sprint(err), values)
}

func (s logSink) write(message, failure string, values []any) {
	line := LogLine{Time: time.Now(), Message: message, Error: failure, Values: map[string]string{}}
	for pair := range slices.Chunk(slices.Concat(s.values, values), 2) {
		line.Values[fmt.Sprint(pair[0])] = fmt.Sprint(pair[len(pair)-1])
	}
	s.book.mu.Lock()
	defer s.book.mu.Unlock()
	activity.Add(1)
	switch message {
	case "Starting EventSource":
		s.book.starting[line.Values["controller"]] = true
	case "Starting workers":
		delete(s.book.starting, line.Values["controller"])
	default:
		s.book.lines = append(s.book.lines, line)
	}
}
