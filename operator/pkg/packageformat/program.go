package packageformat

import (
	"fmt"
	"io/fs"
	"strings"
)

// shebangBytes is more than the 256 that Linux reads, to see how an over-long first line ends.
const shebangBytes = 1024

// Interpreter returns the program that a script's first line names, or "" for a compiled program.
// It fails for a file that Linux would refuse with a misleading "no such file" or "exec format error".
func Interpreter(pkg fs.FS, file string) (string, error) {
	start, err := readStart(pkg, file, shebangBytes)
	if err != nil {
		return "", err
	}
	line, _, _ := strings.Cut(string(start), "\n")
	command, isScript := strings.CutPrefix(line, "#!")
	words := strings.Fields(command)
	switch {
	case strings.HasPrefix(line, "\x7fELF"):
		return "", nil
	case strings.HasPrefix(line, "\xef\xbb\xbf"), strings.HasPrefix(line, "\xff\xfe"), strings.HasPrefix(line, "\xfe\xff"):
		return "", fmt.Errorf("%s: starts with a byte order mark; save it as UTF-8 without one", file)
	case !isScript || len(words) == 0:
		return "", fmt.Errorf("%s: has no shebang; make its first line #!/bin/sh or another interpreter", file)
	case strings.Contains(line, "\r"):
		return "", fmt.Errorf("%s: has CRLF (Windows) line ends; save it with LF line ends", file)
	}
	return words[0], nil
}
