package text_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"skyhook.example/operator/pkg/text"
)

func TestShaping(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{text.FirstFew([]string{"a", "b"}, 2), "a, b"},
		{text.FirstFew([]string{"a", "b", "c", "d"}, 2), "a, b and 2 more"},
		{text.Count(1, "node") + ", " + text.Count(0, "node"), "1 node, 0 nodes"},
		{text.Printable("naïve\tline\r\nnext"), "naïve line\nnext"},
		{text.Printable("\x1b[2J\u202e\x9b"), "\ufffd[2J\ufffd\ufffd"},
		{text.Shorten("short", 5), "short"},
		{text.Shorten("cause: "+strings.Repeat("x", 100)+" last words", 25), "cause:  [...] last words"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestShortenKeepsCharactersWhole(t *testing.T) {
	for limit := 7; limit < 40; limit++ {
		if got := text.Shorten(strings.Repeat("日本語", 20), limit); len(got) > limit || !utf8.ValidString(got) {
			t.Errorf("with a limit of %d, got %q", limit, got)
		}
	}
}
