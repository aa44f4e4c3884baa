package lifecycle

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// visit is one NodeWright's part in one decision about one node.
type visit struct {
	node     *corev1.Node
	seen     *Observation
	plan     *Plan
	wright   *Wright
	state    *nodestate.State
	record   *nodestate.Record
	selected bool
	// earlier is the first NodeWright that must finish on this node before this one starts.
	earlier string

	// unadopted means that some entry has no record yet, and stopped lists the Jobs given up in this visit.
	unadopted bool
	stopped   []string
	tasks     []task
	// wait is set by whatever this visit found in the way by looking at pods or Jobs.
	wait nodestate.Wait
}

// item is a package as the spec and the record know it. Either may be nil.
type item struct {
	name string
	spec *Package
	rec  *nodestate.PackageRecord
}

func (p item) run() *nodestate.Run {
	if p.rec == nil {
		return nil
	}
	return p.rec.Run
}

func (p item) configChanged() bool { return !maps.Equal(p.rec.Applied, p.spec.Config) }

// requested reports whether an open entry is somebody's request, and not what is left of a run.
func (p item) requested() bool { return p.run() == nil || p.run().In(nodestate.RunSucceeded) }

// items lists the packages of the spec and of the record, by name.
func (v *visit) items() []item {
	names := slices.Collect(maps.Keys(v.record.Packages))
	for _, spec := range v.wright.Packages {
		names = append(names, spec.Name)
	}
	slices.Sort(names)
	var items []item
	for _, name := range slices.Compact(names) {
		items = append(items, item{name: name, spec: v.wright.Package(name), rec: v.record.Packages[name]})
	}
	return items
}

// entry is the package's entry at the version that its record follows.
func (v *visit) entry(p item) (v1alpha1.PackageStatus, bool) {
	if p.rec == nil {
		return v1alpha1.PackageStatus{}, false
	}
	return v.state.Entry(p.name, p.rec.Version)
}

func (v *visit) otherVersions(name, version string) []string {
	var versions []string
	for _, entry := range v.state.Entries {
		if entry.Name == name && entry.Version != version {
			versions = append(versions, entry.Version)
		}
	}
	slices.Sort(versions)
	return versions
}

// coveredBy reports whether a run in one of these phases stands in for the named package's interrupt.
func (v *visit) coveredBy(name string, phases ...nodestate.Phase) bool {
	for _, rec := range v.record.Packages {
		if rec.Run != nil && slices.Contains(phases, rec.Run.Phase) && slices.Contains(rec.Run.Covers, name) {
			return true
		}
	}
	return false
}

func (v *visit) setRecord(name string, rec *nodestate.PackageRecord) {
	if v.record.Packages == nil {
		v.record.Packages = map[string]*nodestate.PackageRecord{}
	}
	v.record.Packages[name] = rec
}

// answer returns the live answer on a topic, or asks for one.
func (v *visit) answer(topic Topic) (Answer, bool) {
	answer, ok := v.seen.Answers[Question{topic, v.wright.Name}]
	if !ok {
		v.ask(topic)
	}
	return answer, ok
}

// ask wants an answer that is newer than this visit's edits.
func (v *visit) ask(topic Topic) {
	if question := (Question{topic, v.wright.Name}); !v.asked(topic) {
		v.plan.Questions = append(v.plan.Questions, question)
	}
}

func (v *visit) asked(topic Topic) bool {
	return slices.Contains(v.plan.Questions, Question{topic, v.wright.Name})
}

// executors is the best view there is, live or not.
func (v *visit) executors() Executors {
	if answer, ok := v.seen.Answers[Question{AskExecutors, v.wright.Name}]; ok {
		return answer.Executors
	}
	return v.seen.Executors
}

// cleared reports whether nothing is in the way. A stale view may say no, but only a live one may say yes.
func (v *visit) cleared(obstacle func(Executors) string, purpose string) bool {
	if name := obstacle(v.executors()); name != "" {
		v.wait = nodestate.Wait{Reason: nodestate.WaitExecutor, Message: "waiting for " + name + " to end " + purpose}
		return false
	}
	_, live := v.answer(AskExecutors)
	return live
}

func (v *visit) note(note Note) {
	note.NodeWright = v.wright.Name
	v.plan.Notes = append(v.plan.Notes, note)
}
