package state

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// NVIDIA NodeWright's first agent was written in Python, and its way of printing values is part of flag names and output.

// PythonBool is Python's str(value).
func PythonBool(value bool) string {
	if value {
		return "True"
	}
	return "False"
}

// PythonStrings is Python's repr of a list of strings.
func PythonStrings(items []string) string { return pythonList(items, pythonString) }

// PythonInts is Python's repr of a list of integers.
func PythonInts(items []int) string { return pythonList(items, strconv.Itoa) }

func pythonList[T any](items []T, repr func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = repr(item)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func pythonString(text string) string {
	quote := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	var out strings.Builder
	out.WriteRune(quote)
	for _, r := range text {
		switch {
		case r == quote || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\t':
			out.WriteString(`\t`)
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		case r <= 0xff:
			fmt.Fprintf(&out, `\x%02x`, r)
		case r <= 0xffff:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			fmt.Fprintf(&out, `\U%08x`, r)
		}
	}
	out.WriteRune(quote)
	return out.String()
}
