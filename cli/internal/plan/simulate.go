package plan

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
	"skyhook.example/operator/pkg/rollout"
)

const (
	// simulatedLedger is the UID under which the simulation makes its grants.
	simulatedLedger types.UID = "plan"
	// maxDecisions is far above what a node takes for the most packages that a spec may have.
	maxDecisions = 10_000
	workers      = 8
)

// simulation runs the operator's decisions forward on copies of the nodes, in a world where every
// drain ends and every stage succeeds. It has no rule of its own.
type simulation struct {
	*fleet.Snapshot
	// rounds are what ran between one grant of slots and the next.
	rounds []round
	// last is the decision under which nothing more could start.
	last rollout.Decision
}

type round struct {
	// notBefore is set if the round had to wait for a maintenance window.
	notBefore time.Time
	visits    []visit
}

// visit is one NodeWright's work on one node in one round.
type visit struct {
	nodeWright string
	nodeWork
}

// simulate changes the snapshot into the cluster as it would end up.
func simulate(ctx context.Context, snapshot *fleet.Snapshot, busy map[string]sets.Set[string]) (*simulation, error) {
	sim := &simulation{Snapshot: snapshot}
	sim.Survey()
	var unsettled []int
	for i, node := range sim.Surveyed {
		if sim.movesWithoutGrant(node) {
			unsettled = append(unsettled, i)
		}
	}
	index := make(map[types.UID]int, len(sim.Nodes))
	for i, node := range sim.Nodes {
		index[node.UID] = i
	}
	input := sim.Fleet()
	input.Busy = busy
	for notBefore, idle := (time.Time{}), 0; idle < maxIdleRounds; {
		offers := sim.Ledger.Offers(simulatedLedger)
		for uid := range offers {
			if i, exists := index[uid]; exists {
				unsettled = append(unsettled, i)
			}
		}
		slices.Sort(unsettled)
		visits, err := sim.settle(ctx, slices.Compact(unsettled), offers)
		if err != nil {
			return nil, err
		}
		if unsettled, idle = nil, idle+1; len(visits) > 0 {
			sim.rounds, notBefore, idle = append(sim.rounds, round{notBefore, visits}), time.Time{}, 0
		}
		input.Now = sim.Now
		sim.last = rollout.Decide(input, sim.Ledger)
		if sim.Ledger = sim.last.Ledger; len(sim.Ledger.Grants) > 0 {
			continue
		}
		if notBefore = sim.nextWindow(); notBefore.IsZero() {
			break
		}
		sim.Now = notBefore
	}
	return sim, nil
}

// maxIdleRounds ends a simulation whose remaining grants are never given back, such as one on a node with unreadable state.
const maxIdleRounds = 4

// movesWithoutGrant spares the simulation the nodes that are done or only wait for a slot.
func (sim *simulation) movesWithoutGrant(node *lifecycle.Node) bool {
	for name, standing := range node.Standings {
		w := sim.Wright(name)
		queueing := standing.Wait.Reason == nodestate.WaitSlot || standing.Wait.Reason == nodestate.WaitOrdering
		if !standing.Done && (!queueing || w == nil || w.Spec.AutoTaintNewNodes) {
			return true
		}
	}
	return false
}

// nextWindow is the first opening that some node waits for.
func (sim *simulation) nextWindow() (first time.Time) {
	for _, report := range sim.last.Reports {
		waits := slices.ContainsFunc(report.Holds, func(h rollout.Hold) bool { return h.Reason == rollout.HoldWindow })
		if waits && !report.NextWindow.IsZero() && (first.IsZero() || report.NextWindow.Before(first)) {
			first = report.NextWindow
		}
	}
	return first
}

// settle takes each of these nodes as far as its offers let it go.
func (sim *simulation) settle(ctx context.Context, nodes []int, offers map[types.UID]map[string]lifecycle.Offer) ([]visit, error) {
	visits, failures := make([][]visit, len(nodes)), make([]error, len(nodes))
	workqueue.ParallelizeUntil(ctx, workers, len(nodes), func(n int) {
		i := nodes[n]
		h := host{node: nodestate.Editable(sim.Nodes[i]), work: map[string]*nodeWork{}}
		failures[n] = h.run(lifecycle.Observation{
			Now: sim.Now, Settings: sim.Ledger.Settings.Settings, Wrights: sim.Wrights, Offers: offers[h.node.UID], Random: rand.Uint64,
		})
		sim.Nodes[i], sim.Surveyed[i] = h.node, lifecycle.Survey(h.node, sim.Wrights, sim.Ledger.Settings.Settings)
		for _, name := range slices.Sorted(maps.Keys(h.work)) {
			visits[n] = append(visits[n], visit{name, *h.work[name]})
		}
	})
	return slices.Concat(visits...), errors.Join(ctx.Err(), errors.Join(failures...))
}

// host stands in for a node's kubelet, and for whatever the operator would ask of the cluster.
type host struct {
	node *corev1.Node
	// work is by NodeWright.
	work map[string]*nodeWork
}

func (h *host) run(seen lifecycle.Observation) error {
	seen.Answers = map[lifecycle.Question]lifecycle.Answer{}
	drained := sets.New[string]()
	for range maxDecisions {
		before := nodestate.Editable(h.node)
		next := lifecycle.Next(h.node, seen)
		learnt := false
		for _, question := range next.Questions {
			_, known := seen.Answers[question]
			seen.Answers[question], learnt = answer(question, seen), learnt || !known
			if question.Topic == lifecycle.AskDrain {
				drained.Insert(question.NodeWright)
			}
		}
		for _, launch := range next.Launch {
			h.execute(launch, drained.Has(launch.Wright.Name))
		}
		if !learnt && len(next.Launch) == 0 && nodestate.SameEditable(before, h.node) {
			return nil
		}
	}
	return fmt.Errorf("the simulation of node %s does not come to an end; please report this", h.node.Name)
}

// answer is that nothing stands in the way.
func answer(question lifecycle.Question, seen lifecycle.Observation) lifecycle.Answer {
	switch w := lifecycle.Find(seen.Wrights, question.NodeWright); {
	case question.Topic == lifecycle.AskLedger:
		return lifecycle.Answer{UID: simulatedLedger}
	case question.Topic == lifecycle.AskNodeWright && w != nil:
		return lifecycle.Answer{UID: w.UID}
	}
	return lifecycle.Answer{}
}

func (h *host) execute(launch lifecycle.Launch, drained bool) {
	name, run := launch.Wright.Name, launch.Run
	if h.work[name] == nil {
		h.work[name] = &nodeWork{Name: h.node.Name}
	}
	work := h.work[name]
	work.Drain = work.Drain || drained
	work.Stages = append(work.Stages, stage{launch.Package.Name, launch.Package.Version, run.Stage, run.Interrupt})
	if run.Interrupt != nil && run.Interrupt.Type == v1alpha1.InterruptReboot {
		h.node.Status.NodeInfo.BootID = run.ID
	}
	job := lifecycle.Job{Name: run.Job, Run: run.ID, Work: lifecycle.Work{NodeWright: name, Package: launch.Package.Name, Version: launch.Package.Version, Stage: run.Stage}}
	lifecycle.RecordResult(h.node, job, lifecycle.Result{Outcome: lifecycle.Succeeded})
}
