// Package text shapes names and other people's output into short messages.
package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// FirstFew joins up to limit items and counts the rest.
func FirstFew(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
}

// Count writes "1 node" or "2 nodes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Printable replaces what a terminal would act on, so that a script's output stays text. Lines stay lines.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || unicode.IsPrint(r):
			return r
		case r == '\r':
			return -1
		case unicode.IsSpace(r):
			return ' '
		}
		return utf8.RuneError
	}, s)
}

// Shorten cuts the middle out of s to fit limit bytes: a failure starts with its cause and ends with its last words.
func Shorten(s string, limit int) string {
	const gap = " [...] "
	if len(s) <= limit {
		return s
	}
	keep := max(0, limit-len(gap))
	head, tail := s[:keep*2/5], s[len(s)-keep*3/5:]
	return strings.ToValidUTF8(head, "") + gap + strings.ToValidUTF8(tail, "")
}
