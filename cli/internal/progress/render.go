package progress

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"skyhook.example/cli/internal/session"
	"skyhook.example/cli/internal/ui"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/rollout"
	"skyhook.example/operator/pkg/text"
)

// Bounds on what is shown without -o wide.
const (
	maxRowsOfOne  = 15
	maxRowsOfEach = 5
	maxDetail     = 140
)

// renderer lays views out for people.
type renderer struct {
	*session.Session
	// overview leaves out the nodes that are done or wait for their turn.
	overview bool
}

func (r renderer) all(views []view) (lines []ui.Line) {
	if len(views) == 0 {
		return []ui.Line{{ui.Plain(noNodeWrights)}}
	}
	for i, v := range views {
		if i > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, r.one(v)...)
	}
	return lines
}

func (r renderer) one(v view) []ui.Line {
	lines := []ui.Line{v.headline(true)}
	if r.Out.Terminal() && v.Selected > 0 {
		lines = append(lines, ui.Bar(v.Done, v.Counts[v1alpha1.StatusErroring], v.Counts[v1alpha1.StatusInProgress], v.Selected))
	}
	lines = append(lines, ui.Line{{Text: "Packages: " + cmp.Or(strings.ReplaceAll(v.Packages, ",", ", "), "none"), Style: ui.Faint}})
	for _, section := range [][]ui.Line{r.compartments(v), r.nodes(v), r.notes(v)} {
		if len(section) > 0 {
			lines = append(append(lines, nil), section...)
		}
	}
	return lines
}

func (v view) headline(withEstimate bool) ui.Line {
	summary := fmt.Sprintf(", %d/%d nodes complete", v.Done, v.Selected)
	for _, status := range []v1alpha1.Status{v1alpha1.StatusInProgress, v1alpha1.StatusErroring, v1alpha1.StatusBlocked, v1alpha1.StatusWaiting} {
		if v.Counts[status] > 0 {
			summary += fmt.Sprintf(", %d %s", v.Counts[status], strings.ReplaceAll(string(status), "_", " "))
		}
	}
	if v.undrainable > 0 {
		summary += "; " + text.Count(v.undrainable, "node") + " cannot be drained"
	}
	if v.Deleting {
		summary += "; being deleted"
	}
	if withEstimate && v.SecondsLeft > 0 {
		summary += "; about " + ui.Duration(time.Duration(v.SecondsLeft)*time.Second) + " left"
	}
	return ui.Line{{Text: v.Name, Style: ui.Bold}, ui.Plain(": "), ui.Status(v.Status), ui.Plain(summary)}
}

func (r renderer) compartments(v view) []ui.Line {
	if !v.underPolicy || r.overview && v.Status == v1alpha1.StatusComplete {
		return nil
	}
	table := ui.NewTable("COMPARTMENT", "COMPLETE", "IN-PROGRESS", "CEILING", "STRATEGY", "BATCH")
	for _, c := range v.Compartments {
		strategy, batch := "-", ui.Plain("-")
		if c.Strategy != rollout.NoStrategy {
			strategy, batch.Text = string(c.Strategy), fmt.Sprint(c.BatchState.CurrentBatch)
		}
		if c.BatchState.ShouldStop {
			batch = ui.Span{Text: "halted", Style: ui.Red}
		}
		table.Add(append(ui.Cells(c.Name, fmt.Sprintf("%d/%d", c.Completed, c.Matched), fmt.Sprint(c.InProgress), fmt.Sprint(c.Ceiling), strategy), batch)...)
	}
	return table.Lines()
}

func (r renderer) nodes(v view) []ui.Line {
	rows, limit := v.Nodes, maxRowsOfOne
	if r.Format == ui.FormatWide {
		limit = len(rows)
	} else if r.overview {
		rows, limit = slices.DeleteFunc(slices.Clone(rows), func(n nodeRow) bool { return n.quiet }), maxRowsOfEach
	}
	if len(rows) == 0 {
		return nil
	}
	table := ui.NewTable("NODE", "STATUS", "CORDONED", "PACKAGE", "STAGE", "DETAIL")
	for _, n := range rows[:min(len(rows), limit)] {
		cordoned := map[bool]string{true: "yes", false: "no"}[n.Cordoned]
		table.Add(ui.Plain(n.Name), ui.Status(n.Status), ui.Plain(cordoned),
			ui.Plain(cmp.Or(n.Package, "-")), ui.Plain(cmp.Or(string(n.Stage), "-")), ui.Plain(r.shorten(n.Detail)))
	}
	lines := table.Lines()
	if len(rows) > limit {
		lines = append(lines, ui.Line{{Text: fmt.Sprintf("and %d more; -o wide lists them", len(rows)-limit), Style: ui.Faint}})
	}
	return lines
}

func (r renderer) shorten(detail string) string {
	if runes := []rune(detail); r.Format != ui.FormatWide && len(runes) > maxDetail {
		return string(runes[:maxDetail-1]) + "…"
	}
	return detail
}

func (r renderer) notes(v view) (lines []ui.Line) {
	note := func(label string, style ui.Style, message string) {
		lines = append(lines, ui.Line{{Text: label + ": ", Style: style}, ui.Plain(message)})
	}
	for _, h := range v.Holds {
		if h.Message != v.Stalled {
			note(text.Count(h.Nodes, "node")+" waiting", "", h.Message)
		}
	}
	waitsForWindow := slices.ContainsFunc(v.Holds, func(h hold) bool { return h.Reason == rollout.HoldWindow })
	switch {
	case v.WindowCloses != nil:
		note("Window", "", "open until "+v.WindowCloses.UTC().Format(time.RFC3339))
	case v.NextWindow != nil && !waitsForWindow:
		note("Window", "", "closed until "+v.NextWindow.UTC().Format(time.RFC3339))
	}
	if v.Topology != "" {
		note("Topology", "", "working through "+v.Topology)
	}
	if v.Selected == 0 && !v.Deleting {
		note("Note", ui.Yellow, "nodeSelectors matches no node")
	}
	if !v.Observed {
		note("Note", ui.Yellow, fmt.Sprintf("the operator has yet to report on generation %d", v.Generation))
	}
	// The example that follows the count is in the table already.
	if drift, _, _ := strings.Cut(cmp.Or(v.Drifted, v.Unchecked), "; first: "); drift != "" {
		note("Drift", ui.Yellow, drift)
	}
	if v.stalledAtNode {
		note("Stalled", ui.Red, "nothing more happens until the failure is dealt with")
	} else if v.Stalled != "" {
		note("Stalled", ui.Red, r.shorten(v.Stalled))
	}
	if v.Stalled != "" || v.Drifted != "" || slices.ContainsFunc(v.Nodes, func(n nodeRow) bool { return n.troubled }) {
		note("To see why, and what to do", "", r.Suggest("explain", v.Name))
	}
	return lines
}

// changes prints each line that differs from the last of its kind, for a log that nobody watches.
type changes struct {
	renderer
	// said is by NodeWright, and then by node. The rollout's own lines are their own keys.
	said map[string]map[string]string
}

func (c *changes) print(views []view, now time.Time) {
	said := map[string]map[string]string{}
	say := func(line ui.Line) { c.Out.Line(append(ui.Line{ui.Plain(now.Format("15:04:05 "))}, line...)...) }
	for _, v := range views {
		before, known := c.said[v.Name]
		current := map[string]string{}
		for _, n := range v.Nodes {
			line := strings.Join(strings.Fields(fmt.Sprintf("%s/%s: %s %s %s", v.Name, n.Name, n.Status, n.Package, n.Stage)), " ")
			if n.Cordoned {
				line += ", cordoned"
			}
			if n.Detail != "" {
				line += ": " + c.shorten(n.Detail)
			}
			// Thousands of nodes may be queueing, and the headline counts those.
			finished := known && n.Status == v1alpha1.StatusComplete
			if current[n.Name] = line; line != before[n.Name] && (!n.quiet || finished) {
				say(ui.Line{ui.Plain(line)})
			}
		}
		for i, line := range append([]ui.Line{v.headline(false)}, c.notes(v)...) {
			key := fmt.Sprint(line)
			if current[key] = key; before[key] != "" {
				continue
			}
			if i == 0 {
				say(v.headline(true))
			} else {
				say(append(ui.Line{ui.Plain(v.Name + ": ")}, line...))
			}
		}
		said[v.Name] = current
	}
	c.said = said
}
