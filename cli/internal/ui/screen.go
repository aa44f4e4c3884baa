package ui

import (
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"
)

// Screen redraws some lines in place, on a terminal.
type Screen struct {
	printer *Printer
	drawn   int
}

// Screen starts at the cursor.
func (p *Printer) Screen() *Screen { return &Screen{printer: p} }

// Draw replaces what was drawn before. It cuts lines to fit: what has wrapped or scrolled cannot be erased.
func (s *Screen) Draw(lines []Line) {
	width, height := s.printer.size()
	if room := max(2, height-1); len(lines) > room {
		lines = append(lines[:room-1:room-1], Line{{fmt.Sprintf("(%d more lines)", len(lines)-room+1), Faint}})
	}
	var out strings.Builder
	if s.drawn > 0 {
		fmt.Fprintf(&out, "\r\x1b[%dA", s.drawn)
	}
	for _, line := range lines {
		out.WriteString(s.printer.render(cut(line, width-1)) + "\x1b[K\n")
	}
	s.printer.Verbatim(out.String() + "\x1b[J")
	s.drawn = len(lines)
}

// Erase takes away what was drawn.
func (s *Screen) Erase() { s.Draw(nil) }

func cut(line Line, width int) Line {
	var kept Line
	for _, span := range line {
		runes := []rune(OneLine(span.Text))
		if len(runes) > width {
			return append(kept, Span{string(runes[:max(0, width-1)]) + "…", span.Style})
		}
		kept, width = append(kept, span), width-len(runes)
	}
	return kept
}

// Bar shows what is done, failed and under way, out of a total.
func Bar(done, failed, active, total int) Line {
	const width = 30
	var bar Line
	counted, filled := 0, 0
	for _, part := range []struct {
		count int
		Span
	}{{done, Span{"█", Green}}, {failed, Span{"x", Red}}, {active, Span{"▒", Cyan}}} {
		if counted += part.count; part.count > 0 {
			cells := min(max(1, counted*width/total-filled), width-filled)
			bar, filled = append(bar, Span{strings.Repeat(part.Text, cells), part.Style}), filled+cells
		}
	}
	return append(bar, Span{strings.Repeat("░", width-filled), Faint})
}

// Duration writes a span of time as kubectl writes an age.
func Duration(d time.Duration) string { return duration.HumanDuration(max(0, d)) }
