// Package window says when maintenance windows are open.
package window

import (
	"time"
	_ "time/tzdata" // the operator's image has no zone files

	"github.com/robfig/cron/v3"

	"skyhook.example/operator/api/v1alpha1"
)

// Times is how a set of windows stands at one moment.
type Times struct {
	Open bool
	// Changes is when that may next change. It is zero if it never does.
	Changes time.Time
}

// At evaluates windows. With none, it is always open; one that cannot be read never opens.
func At(windows []v1alpha1.Window, now time.Time) Times {
	var opens, closes time.Time
	for _, w := range windows {
		schedule, scheduleErr := cron.ParseStandard(w.Schedule)
		zone, zoneErr := time.LoadLocation(w.TimeZone)
		if scheduleErr != nil || zoneErr != nil {
			continue
		}
		switch start := nextStart(schedule, zone, now.Add(-w.Duration.Duration)); {
		case start.IsZero():
		case !start.After(now):
			if end := start.Add(w.Duration.Duration); end.After(closes) {
				closes = end
			}
		case opens.IsZero() || start.Before(opens):
			opens = start
		}
	}
	if len(windows) == 0 || !closes.IsZero() {
		return Times{Open: true, Changes: closes}
	}
	return Times{Changes: opens}
}

// nextStart is the first opening after t. The schedule runs on wall-clock readings, because cron
// would skip a time that the clocks jump over and fire twice for one that they repeat.
func nextStart(schedule cron.Schedule, zone *time.Location, t time.Time) time.Time {
	// A reading that was jumped over opens late, so start early enough to meet it.
	const longestJump = 2 * time.Hour
	for reading := wallClock(t.Add(-longestJump), zone); ; {
		if reading = schedule.Next(reading); reading.IsZero() {
			return time.Time{}
		}
		if start := instant(reading, zone); start.After(t) {
			return start
		}
	}
}

// wallClock is what clocks in the zone show at t, as a time in UTC.
func wallClock(t time.Time, zone *time.Location) time.Time {
	_, offset := t.In(zone).Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// instant is when clocks first show the reading. One that they jump over comes as late as they jump far.
func instant(reading time.Time, zone *time.Location) time.Time {
	withOffsetAt := func(t time.Time) time.Time { return reading.Add(t.Sub(wallClock(t, zone))) }
	before, after := withOffsetAt(reading.AddDate(0, 0, -1)), withOffsetAt(reading.AddDate(0, 0, 1))
	if !wallClock(before, zone).Equal(reading) && wallClock(after, zone).Equal(reading) {
		return after
	}
	return before
}
