// Package progress holds the commands that follow a rollout: status and wait.
package progress

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
	"skyhook.example/operator/pkg/rollout"
	"skyhook.example/operator/pkg/text"
	"skyhook.example/operator/pkg/window"
)

// view is a rollout as status shows it.
type view struct {
	Name       string          `json:"name"`
	Status     v1alpha1.Status `json:"status"`
	Generation int64           `json:"generation"`
	// Observed means that the operator has published a status for that generation.
	Observed bool                    `json:"observed"`
	Deleting bool                    `json:"deleting,omitempty"`
	Packages string                  `json:"packages"`
	Selected int                     `json:"selected"`
	Counts   map[v1alpha1.Status]int `json:"counts"`
	// Done differs from the count of complete nodes while the NodeWright is paused or disabled.
	Done        int   `json:"done"`
	SecondsLeft int64 `json:"secondsLeft,omitempty"`
	// NextWindow is set while no maintenance window is open, and WindowCloses while one is.
	NextWindow   *metav1.Time `json:"nextWindow,omitempty"`
	WindowCloses *metav1.Time `json:"windowCloses,omitempty"`
	// Topology is the label and its value that is being worked through.
	Topology     string        `json:"topology,omitempty"`
	Stalled      string        `json:"stalled,omitempty"`
	Drifted      string        `json:"drifted,omitempty"`
	Unchecked    string        `json:"unchecked,omitempty"`
	Compartments []compartment `json:"compartments"`
	Holds        []hold        `json:"holds"`
	// Nodes are in the order in which they need attention.
	Nodes []nodeRow `json:"nodes"`

	underPolicy bool
	// undrainable counts the nodes whose drain is blocked, and stalledAtNode means that a row tells of the stall.
	undrainable   int
	stalledAtNode bool
}

type compartment struct {
	Name     string               `json:"name"`
	Strategy rollout.StrategyKind `json:"strategy,omitempty"`
	v1alpha1.CompartmentStatus
}

type hold struct {
	Reason  rollout.HoldReason `json:"reason"`
	Message string             `json:"message"`
	Nodes   int                `json:"nodes"`
}

type nodeRow struct {
	Name     string          `json:"name"`
	Status   v1alpha1.Status `json:"status"`
	Cordoned bool            `json:"cordoned"`
	// Package and Stage are what runs, has failed, or comes next.
	Package string         `json:"package,omitempty"`
	Stage   v1alpha1.Stage `json:"stage,omitempty"`
	Detail  string         `json:"detail,omitempty"`

	// quiet means that the node is done or waits for its turn, and troubled that it may need a person.
	quiet, troubled bool
}

var attention = []v1alpha1.Status{
	v1alpha1.StatusErroring, v1alpha1.StatusInProgress, v1alpha1.StatusBlocked, v1alpha1.StatusPaused,
	v1alpha1.StatusDisabled, v1alpha1.StatusWaiting, v1alpha1.StatusComplete,
}

func newView(r *fleet.Rollout, now time.Time) view {
	v := view{
		Name: r.Name, Status: r.Derived.Status, Generation: r.Generation, Observed: r.Observed(), Deleting: r.Deleting(),
		Packages: r.Derived.PackageList, Counts: map[v1alpha1.Status]int{}, NextWindow: r.Derived.NextWindow,
		SecondsLeft: int64(timeLeft(r, now).Seconds()), Holds: []hold{}, Nodes: []nodeRow{}, underPolicy: r.Spec.DeploymentPolicy != "",
	}
	if stall := r.Stall(); stall != nil {
		v.Stalled = stall.Message
	}
	v.addLimits(r, now)
	switch c := meta.FindStatusCondition(r.Derived.Conditions, v1alpha1.ConditionDrifted); {
	case c == nil:
	case c.Status == metav1.ConditionTrue:
		v.Drifted = c.Message
	case c.Status == metav1.ConditionUnknown:
		v.Unchecked = c.Message
	}
	for _, c := range r.Report.Compartments {
		v.Compartments = append(v.Compartments, compartment{c.Name, c.Strategy, c.CompartmentStatus})
	}
	for _, h := range r.Report.Holds {
		v.Holds = append(v.Holds, hold{h.Reason, h.Message, len(h.Nodes)})
	}
	for _, m := range r.Members {
		if m.Selected {
			v.Selected++
			v.Counts[m.Status]++
			if m.Done {
				v.Done++
			}
		}
		if len(m.Blockers) > 0 {
			v.undrainable++
		}
		v.stalledAtNode = v.stalledAtNode || m.Failed && strings.Contains(v.Stalled, "node "+m.Node.Name+": ")
		v.Nodes = append(v.Nodes, newNodeRow(m))
	}
	slices.SortStableFunc(v.Nodes, func(a, b nodeRow) int {
		rank := func(n nodeRow) int {
			if n.quiet {
				return len(attention) + slices.Index(attention, n.Status)
			}
			return slices.Index(attention, n.Status)
		}
		return cmp.Compare(rank(a), rank(b))
	})
	return v
}

// addLimits says when and where nodes may be taken out of service.
func (v *view) addLimits(r *fleet.Rollout, now time.Time) {
	if closes := closing(r.Rollout.Windows, now); !closes.IsZero() {
		v.WindowCloses = &metav1.Time{Time: closes}
		if now.Add(time.Duration(v.SecondsLeft) * time.Second).After(closes) {
			v.SecondsLeft = 0 // the rest waits for another window
		}
	}
	if r.Domain != nil {
		v.Topology = r.Rollout.TopologyKey + "=" + *r.Domain
	}
}

// closing looks past windows that overlap. It is zero if none is open, or if no end is in sight.
func closing(windows []v1alpha1.Window, now time.Time) (closes time.Time) {
	const maxOverlaps = 100
	for range maxOverlaps {
		times := window.At(windows, cmp.Or(closes, now))
		if !times.Open || times.Changes.IsZero() {
			return closes
		}
		closes = times.Changes
	}
	return time.Time{}
}

// telling orders the steps by how much they say about a node.
var telling = []lifecycle.Step{
	lifecycle.StepParked, lifecycle.StepRunning, lifecycle.StepStopping, lifecycle.StepStart,
	lifecycle.StepInterrupt, lifecycle.StepCovered, lifecycle.StepDependency, lifecycle.StepDone,
}

var queueing = []nodestate.WaitReason{
	nodestate.WaitSlot, nodestate.WaitOrdering, nodestate.WaitOperator, nodestate.WaitPaused, nodestate.WaitDisabled, nodestate.WaitInvalidSpec,
}

func newNodeRow(m fleet.Member) nodeRow {
	row := nodeRow{Name: m.Node.Name, Status: m.Status, Cordoned: m.Node.Spec.Unschedulable, Detail: m.Wait.Message}
	row.quiet = m.Done || slices.Contains(queueing, m.Wait.Reason) && !m.Cordoned && !m.Executing
	row.troubled = m.Status == v1alpha1.StatusErroring || m.Status == v1alpha1.StatusBlocked || len(m.Blockers) > 0
	if m.Done || len(m.Packages) == 0 {
		row.addDrift(m)
		return row
	}
	rank := func(p lifecycle.PackageStanding) int {
		if p.Cause != "" || p.PullError != "" {
			return -1
		}
		return slices.Index(telling, p.Step)
	}
	lead := slices.MinFunc(m.Packages, func(a, b lifecycle.PackageStanding) int { return cmp.Compare(rank(a), rank(b)) })
	if lead.Step == lifecycle.StepDone {
		return row
	}
	row.Package, row.Stage = lead.Name+":"+lead.Version, lead.Stage
	row.troubled = row.troubled || rank(lead) < 0
	switch {
	case lead.Step == lifecycle.StepParked:
		row.Detail = "failed: " + gist(lead.Cause)
	case lead.PullError != "":
		row.Detail = "cannot pull an image: " + lead.PullError
	case lead.Cause != "":
		row.Detail = "retrying after: " + gist(lead.Cause)
	case m.Wait.Reason == nodestate.WaitDrain && len(m.Blockers) > 0:
		row.Detail = "drain blocked: " + blockedBy(m.Blockers)
	case m.Wait.Reason == nodestate.WaitDrainTimeout && len(m.Blockers) > 0:
		row.Detail = "drain timed out: " + blockedBy(m.Blockers)
	case m.Wait.Reason == nodestate.WaitDrain:
		row.Detail = strings.Replace(row.Detail, fmt.Sprintf(" node [%s]", row.Name), "", 1)
	case row.Detail != "":
	case lead.Drift.Repair == nodestate.RepairRunning:
		row.Detail = "repairing drift"
	case lead.Step == lifecycle.StepRunning:
		row.Detail = "running"
	default:
		row.Detail = "starting"
	}
	return row
}

var containerExit = regexp.MustCompile(`^container \S+ exited with code \d+: `)

// gist leaves a row's room to the script's own words. explain has the whole cause.
func gist(cause string) string { return containerExit.ReplaceAllString(cause, "") }

// blockedBy names one pod for each reason.
func blockedBy(blockers []nodestate.Blocker) string {
	pods := map[nodestate.BlockerReason][]string{}
	for _, b := range blockers {
		pods[b.Reason] = append(pods[b.Reason], b.Namespace+"/"+b.Name)
	}
	var accounts []string
	for _, reason := range slices.Sorted(maps.Keys(pods)) {
		accounts = append(accounts, fmt.Sprintf("%s (%s)", reason, text.FirstFew(pods[reason], 1)))
	}
	return strings.Join(accounts, ", ")
}

// addDrift tells what the checks have found on a finished node: drift first, and then doubt.
func (row *nodeRow) addDrift(m fleet.Member) {
	if m.Checking() {
		row.Detail = "checking for drift"
	}
	for _, p := range m.Packages {
		if p.Drift.Cause == "" && (p.Drift.Doubt == "" || m.Drifted()) {
			continue
		}
		row.Package, row.quiet, row.troubled = p.Name+":"+p.Version, false, true
		switch {
		case p.Drift.Cause == "":
			row.Detail = "could not be checked: " + p.Drift.Doubt
		case p.Drift.Repair == nodestate.RepairDone:
			row.Detail = "drifted again after a repair: " + gist(p.Drift.Cause)
		case m.Repairs:
			row.Detail = "drifted, and due for repair: " + gist(p.Drift.Cause)
		default:
			row.Detail = "drifted: " + gist(p.Drift.Cause)
		}
		return
	}
}
