package explain

import (
	"slices"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
	"skyhook.example/operator/pkg/rollout"
)

// cause is what nodes must have in common to share a finding.
type cause struct {
	kind kind
	// pkg, version and stage are set for the kinds that concern a package.
	pkg, version string
	stage        v1alpha1.Stage
	wait         nodestate.WaitReason
	// about is the taint, dependency or NodeWright that a wait is for, or else tells its variants apart.
	about string
	hold  *rollout.Hold
}

// kind is in the order in which findings are told: causes before their consequences.
type kind int

const (
	failed kind = iota
	retrying
	unpullable
	driftedAgain
	drifted
	unchecked
	waiting
	running
	checking
	held
)

// aboutNodes gives one finding for each cause.
func (e *explainer) aboutNodes(members []fleet.Member) (findings []finding) {
	var causes []cause
	sharing := map[cause][]fleet.Member{}
	for _, m := range members {
		for _, c := range e.causesOf(m) {
			if sharing[c] == nil {
				causes = append(causes, c)
			}
			sharing[c] = append(sharing[c], m)
		}
	}
	slices.SortStableFunc(causes, func(a, b cause) int { return int(a.kind - b.kind) })
	for _, c := range causes {
		var f *finding
		switch c.kind {
		case waiting:
			f = e.aboutWait(c, sharing[c])
		case held:
			f = e.aboutHold(c.hold, sharing[c])
		case driftedAgain, drifted, unchecked, checking:
			f = e.aboutDrift(c, sharing[c])
		default:
			f = e.aboutPackage(c, sharing[c])
		}
		if f != nil {
			f.Nodes = fleet.Names(sharing[c])
			findings = append(findings, *f)
		}
	}
	return findings
}

func (e *explainer) causesOf(m fleet.Member) (causes []cause) {
	if m.Done {
		return driftOf(m)
	}
	for _, p := range m.Packages {
		c := cause{pkg: p.Name, version: p.Version, stage: p.Stage}
		switch {
		case p.Step == lifecycle.StepParked:
			c.kind = failed
		case p.Step != lifecycle.StepRunning || e.rollout.Paused():
			continue
		case p.PullError != "":
			c.kind = unpullable
		case p.Cause != "":
			c.kind = retrying
		case m.Wait.Reason == "":
			c.kind = running
		default:
			continue
		}
		causes = append(causes, c)
	}
	c := cause{kind: waiting, wait: m.Wait.Reason}
	switch {
	case len(causes) > 0 && (c.wait == nodestate.WaitFailed || c.wait == ""):
		return causes
	case m.Hold != nil && c.wait == nodestate.WaitSlot:
		c = cause{kind: held, hold: m.Hold}
	case c.wait == nodestate.WaitTaint:
		c.about = m.Untolerated
	case c.wait == nodestate.WaitDependency:
		c.about = m.Wait.Message
	case c.wait == nodestate.WaitOrdering:
		c.about = e.earlierOn(m.Node.Name).Name
	case c.wait == nodestate.WaitDrain && len(m.Blockers) > 0:
		c.about = "blockers"
	case c.wait == nodestate.WaitUnhealthy && failedInSoak(m, e.rollout.Name):
		c.about = "soak"
	}
	return append(causes, c)
}

// earlierOn is the first NodeWright that the node has yet to finish.
func (e *explainer) earlierOn(node string) *lifecycle.Wright {
	i, _ := e.snapshot.Index(node)
	for _, w := range e.snapshot.Wrights {
		if standing := e.snapshot.Surveyed[i].Standings[w.Name]; standing != nil && standing.Selected && w.Gates() && !standing.Done {
			return w
		}
	}
	return e.rollout.Wright
}
