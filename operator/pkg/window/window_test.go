package window_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/window"
)

func TestAt(t *testing.T) {
	berlin := func(schedule string, hours int) v1alpha1.Window {
		return v1alpha1.Window{Schedule: schedule, Duration: metav1.Duration{Duration: time.Duration(hours) * time.Hour}, TimeZone: "Europe/Berlin"}
	}
	type windows = []v1alpha1.Window
	saturday, nightly := windows{berlin("0 2 * * SAT", 4)}, windows{berlin("30 2 * * *", 1)}
	// In 2026, Berlin's clocks jump from 02:00 to 03:00 on 29 March, and from 03:00 to 02:00 on 25 October. All times below are UTC.
	for _, c := range []struct {
		name    string
		windows windows
		now     string
		open    bool
		changes string
	}{
		{"no windows", nil, "2026-01-05 00:00", true, ""},
		{"before", saturday, "2026-01-10 00:59", false, "2026-01-10 01:00"},
		{"at the opening", saturday, "2026-01-10 01:00", true, "2026-01-10 05:00"},
		{"at the close", saturday, "2026-01-10 05:00", false, "2026-01-17 01:00"},
		{"in summer", saturday, "2026-07-01 00:00", false, "2026-07-04 00:00"},
		{"no zone means UTC", windows{{Schedule: "@daily", Duration: metav1.Duration{Duration: time.Hour}}}, "2026-07-01 12:00", false, "2026-07-02 00:00"},
		{"the sooner of two", append(nightly, saturday...), "2026-01-05 12:00", false, "2026-01-06 01:30"},
		{"the longer of two", append(nightly, saturday...), "2026-01-10 02:00", true, "2026-01-10 05:00"},
		{"a time that is jumped over comes late", nightly, "2026-03-29 00:00", false, "2026-03-29 01:30"},
		{"and is open for its whole length", nightly, "2026-03-29 02:29", true, "2026-03-29 02:30"},
		{"a repeated time opens the first time", nightly, "2026-10-25 00:00", false, "2026-10-25 00:30"},
		{"and not the second", nightly, "2026-10-25 01:30", false, "2026-10-26 01:30"},
		{"a length is elapsed time", windows{berlin("0 0 * * SUN", 6)}, "2026-03-29 04:30", true, "2026-03-29 05:00"},
		{"an unreadable window never opens", windows{berlin("soon", 1)}, "2026-01-05 00:00", false, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := window.At(c.windows, parse(t, c.now))
			if got.Open != c.open || !got.Changes.Equal(parse(t, c.changes)) {
				t.Errorf("open is %t until %s, want %t until %s", got.Open, got.Changes.UTC(), c.open, c.changes)
			}
		})
	}
}

func parse(t *testing.T, text string) time.Time {
	t.Helper()
	parsed, err := time.Parse("2006-01-02 15:04", text)
	if text != "" && err != nil {
		t.Fatal(err)
	}
	return parsed
}
