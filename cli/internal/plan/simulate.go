package plan

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
	"skyhook.example/operator/pkg/rollout"
)

const (
	// simulatedLedger is the UID under which the simulation makes its grants.
	simulatedLedger types.UID = "plan"
	// idleRoundsEach is how many rounds in a row may start nothing, for each NodeWright.
	idleRoundsEach = 4
	workers        = 8
)

// simulation runs the operator's decisions forward on copies of the nodes, in a world where every
// drain ends, every stage succeeds and every health gate then holds. It has no rule of its own.
type simulation struct {
	*fleet.Snapshot
	// start has the nodes as they really are, and index their places by UID.
	start []*corev1.Node
	index map[types.UID]int
	// unsettled nodes move without a grant, and soaks say when others will.
	unsettled []int
	soaks     map[int]time.Time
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
	sim := &simulation{Snapshot: snapshot, start: slices.Clone(snapshot.Nodes), index: map[types.UID]int{}, soaks: map[int]time.Time{}}
	sim.Now = sim.Now.Truncate(time.Second)
	sim.Survey()
	for i, node := range sim.Surveyed {
		if sim.index[node.UID] = i; sim.movesWithoutGrant(node) {
			sim.unsettled = append(sim.unsettled, i)
		}
	}
	input := sim.Fleet()
	input.Busy = busy
	var notBefore time.Time
	// Nodes that can never start would otherwise wait for one window after another.
	for idle := 0; idle < idleRoundsEach*(1+len(sim.Wrights)); idle++ {
		visits, err := sim.settle(ctx)
		if err != nil {
			return nil, err
		}
		if len(visits) > 0 {
			sim.rounds, notBefore, idle = append(sim.rounds, round{notBefore, visits}), time.Time{}, 0
		}
		if granted := sim.decide(input); granted {
			continue
		}
		switch soak, window := sim.nextSoakEnd(), sim.nextWindow(); {
		case !soak.IsZero() && (window.IsZero() || soak.Before(window)):
			sim.Now, idle = soak, 0
		case !window.IsZero():
			sim.Now, notBefore = window, window
		default:
			return sim, nil
		}
	}
	return sim, nil
}

// decide reports whether there is a new grant. It leaves out new checks for drift, whose findings nobody can foresee.
func (sim *simulation) decide(input rollout.Fleet) (granted bool) {
	before := sets.New(sim.Ledger.Grants...)
	input.Now = sim.Now
	sim.last = rollout.Decide(input, sim.Ledger)
	sim.Ledger = sim.last.Ledger
	sim.Ledger.Grants = slices.DeleteFunc(sim.Ledger.Grants, func(g rollout.Grant) bool {
		return g.Check && sim.Surveyed[sim.index[g.UID]].Standings[g.NodeWright].Grant == nil
	})
	return !before.HasAll(sim.Ledger.Grants...)
}

func (sim *simulation) nextSoakEnd() time.Time {
	if len(sim.soaks) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(slices.Collect(maps.Values(sim.soaks)), time.Time.Compare)
}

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

// settle takes each node that has a grant, or has ended its soak, as far as it can go.
func (sim *simulation) settle(ctx context.Context) ([]visit, error) {
	offers, nodes := sim.Ledger.Offers(simulatedLedger), sim.unsettled
	for uid := range offers {
		if i, exists := sim.index[uid]; exists {
			nodes = append(nodes, i)
		}
	}
	for i, end := range sim.soaks {
		if !end.After(sim.Now) {
			nodes = append(nodes, i)
		}
	}
	slices.Sort(nodes)
	nodes, sim.unsettled = slices.Compact(nodes), nil

	hosts, err := sim.run(ctx, nodes, offers)
	if err != nil {
		return nil, err
	}
	var visits []visit
	for n, h := range hosts {
		if delete(sim.soaks, nodes[n]); h.wakes.After(sim.Now) {
			sim.soaks[nodes[n]] = h.wakes
		}
		for _, name := range slices.Sorted(maps.Keys(h.work)) {
			work := *h.work[name]
			work.Name = h.node.Name
			visits = append(visits, visit{name, work})
		}
	}
	return visits, nil
}

// run follows one node of each kind through its stages, and has the others end up like it.
func (sim *simulation) run(ctx context.Context, nodes []int, offers map[types.UID]map[string]lifecycle.Offer) ([]*host, error) {
	settings := sim.Ledger.Settings.Settings
	observe := func(node *corev1.Node) lifecycle.Observation {
		return lifecycle.Observation{Now: sim.Now, Settings: settings, Wrights: sim.Wrights, Offers: offers[node.UID], Random: rand.Uint64}
	}
	var mutex sync.Mutex
	models := map[string]func() (*host, error){}
	hosts, failures := make([]*host, len(nodes)), make([]error, len(nodes))
	workqueue.ParallelizeUntil(ctx, workers, len(nodes), func(n int) {
		node, surveyed := sim.Nodes[nodes[n]], sim.Surveyed[nodes[n]]
		kind := lifecycle.Likeness(node, observe(node))
		mutex.Lock()
		if models[kind] == nil {
			models[kind] = sync.OnceValues(func() (*host, error) {
				h := newHost(node, surveyed, sim.Wrights)
				return h, h.run(observe(node))
			})
		}
		model := models[kind]
		mutex.Unlock()

		var h *host
		h, failures[n] = model()
		hosts[n] = h.as(node)
		sim.Nodes[nodes[n]], sim.Surveyed[nodes[n]] = hosts[n].node, lifecycle.Survey(hosts[n].node, sim.Wrights, settings)
	})
	return hosts, errors.Join(ctx.Err(), errors.Join(failures...))
}
