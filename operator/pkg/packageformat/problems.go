package packageformat

import (
	"fmt"
	"strings"
)

// Problems is an error that lists everything wrong with a package, so that an author fixes it in one go.
// Each entry starts with the file that it is about.
type Problems []string

// Error puts the first few problems on one line.
func (p Problems) Error() string {
	const shown = 3
	if len(p) <= shown {
		return strings.Join(p, "; ")
	}
	return fmt.Sprintf("%s; and %d more", strings.Join(p[:shown], "; "), len(p)-shown)
}

func (p *Problems) inConfig(format string, args ...any) {
	*p = append(*p, ConfigFile+": "+fmt.Sprintf(format, args...))
}

func (p Problems) orNil() error {
	if len(p) == 0 {
		return nil
	}
	return p
}

func configProblem(format string, args ...any) Problems {
	var p Problems
	p.inConfig(format, args...)
	return p
}
