package lifecycle_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/sim"
	"skyhook.example/operator/pkg/lifecycle"
)

var packageNames = []string{"aa", "bb", "cc"}

// Whatever was edited and whatever failed on the way, a node whose stages succeed ends done and in
// service, with the spec on its host and every interrupt performed once.
func TestAnyHistoryEndsDone(t *testing.T) {
	sim.EachSeed(t, func(w *sim.World, dice sim.Dice) error {
		host := w.AddNode(node, nil)
		nw := randomNodeWright(dice)
		w.Apply(nw)
		w.Faults = dice.OneIn(2)
		wasReset := false
		moves := append(edits(w, dice, slices.Sorted(maps.Keys(nw.Spec.Packages))), sim.Move{Name: "reset", Do: func() {
			wasReset = true
			reset(w)
		}})
		for range 8 {
			w.RunFor(time.Duration(dice.Int64N(int64(sim.Pick(dice, 10*time.Second, 40*time.Second, 2*time.Minute)))))
			dice.Play(moves)
		}
		w.Faults = false
		host.Broken.Clear()
		w.Annotate(name, v1alpha1.AnnotationPause, "")
		w.EditNode(node, func(n *corev1.Node) { delete(n.Labels, "away") })
		w.Settle()
		w.DeleteJobs(node, func(j lifecycle.Job) bool { return j.Outcome == lifecycle.Failed })
		w.Settle()

		if status := w.Status(name); status.Status != v1alpha1.StatusComplete || w.Node(node).Spec.Unschedulable {
			return fmt.Errorf("it ends %s, with unschedulable=%t", status.Status, w.Node(node).Spec.Unschedulable)
		}
		return replay(host.Journal, w.NodeWright(name), wasReset)
	})
}

// randomNodeWright gives each package a service of its own name, so that the host can tell whose restart it saw.
func randomNodeWright(dice sim.Dice) *v1alpha1.NodeWright {
	nw := sim.NodeWright(name, sim.Packages{})
	nw.Spec.Serial = dice.OneIn(4)
	nw.Spec.NodeSelector.MatchExpressions = []metav1.LabelSelectorRequirement{{Key: "away", Operator: metav1.LabelSelectorOpDoesNotExist}}
	for _, pkg := range packageNames[:1+dice.IntN(len(packageNames))] {
		p := sim.Package(sim.Pick(dice, nil, sim.Reboot(), sim.Restart(pkg)))
		p.ConfigMap, p.Uninstall = map[string]string{"loud": "0", "quiet": "0"}, &v1alpha1.Uninstall{Enabled: true}
		p.ConfigInterrupts = map[string]v1alpha1.Interrupt{"loud": *sim.Pick(dice, sim.Reboot(), sim.Restart(pkg+"-config"))}
		if pkg == "cc" && dice.OneIn(2) {
			p = after("aa", p)
		}
		nw.Spec.Packages[pkg] = p
	}
	return nw
}

func edits(w *sim.World, dice sim.Dice, packages []string) []sim.Move {
	editAny := func(change func(*v1alpha1.Package)) func() {
		return func() {
			w.Edit(name, func(spec *v1alpha1.NodeWrightSpec) {
				pkg := sim.Pick(dice, packages...)
				p := spec.Packages[pkg]
				change(&p)
				if dependent := spec.Packages["cc"]; pkg == "aa" && dependent.DependsOn != nil {
					dependent.DependsOn["aa"], p.Uninstall.Apply = p.Version, false
				}
				spec.Packages[pkg] = p
			})
		}
	}
	return []sim.Move{
		{Name: "set a version", Do: editAny(func(p *v1alpha1.Package) {
			if !p.Uninstall.Apply {
				p.Version = sim.Pick(dice, "0.9.0", "1.0.0", "2.0.0", "3.0.0")
			}
		})},
		{Name: "change a key with an interrupt", Do: editAny(func(p *v1alpha1.Package) { p.ConfigMap["loud"] = fmt.Sprint(dice.IntN(3)) })},
		{Name: "change a key with none", Do: editAny(func(p *v1alpha1.Package) { p.ConfigMap["quiet"] = fmt.Sprint(dice.IntN(3)) })},
		{Name: "change env", Do: editAny(func(p *v1alpha1.Package) { p.Env = []corev1.EnvVar{{Name: "N", Value: fmt.Sprint(dice.Int())}} })},
		{Name: "uninstall or cancel", Do: editAny(func(p *v1alpha1.Package) { p.Uninstall.Apply = !p.Uninstall.Apply })},
		{Name: "break a stage", Do: func() {
			w.Host(node).Broken.Insert(sim.Pick(dice, packages...) + ":" + sim.Pick(dice, "apply", "upgrade", "config", "post-interrupt", "uninstall"))
		}},
		{Name: "break the reboot", Do: func() { w.Host(node).Broken.Insert("reboot") }},
		{Name: "mend", Do: func() { mended(w) }},
		{Name: "pause or resume", Do: func() { w.Annotate(name, v1alpha1.AnnotationPause, sim.Pick(dice, "true", "false")) }},
		{Name: "leave or join the selector", Do: func() {
			w.EditNode(node, func(n *corev1.Node) { n.Labels = sim.Pick(dice, nil, map[string]string{"away": "true"}) })
		}},
		{Name: "delete the Jobs", Do: func() { w.DeleteJobs(node, func(lifecycle.Job) bool { return true }) }},
		{Name: "crash", Do: w.Crash},
	}
}

// onHost is what the journal shows of one package.
type onHost struct {
	version string
	config  map[string]string
	// owes has the interrupts that its stages have called for, as "reboot" or a service.
	owes []string
	// unchecked means that it owed an interrupt, and its post-interrupt stage has not run since.
	unchecked bool
	// changed means that one of its stages has run since its last interrupt.
	changed bool
}

func (p *onHost) owe(interrupt *v1alpha1.Interrupt) {
	if interrupt != nil {
		p.owes, p.unchecked = append(p.owes, append(interrupt.Services, string(interrupt.Type))[0]), true
	}
}

// replay goes through the journal as the host lived it, and compares the outcome with the spec.
func replay(journal []sim.Entry, wright *lifecycle.Wright, wasReset bool) error {
	host := map[string]*onHost{}
	for _, pkg := range packageNames {
		host[pkg] = &onHost{}
	}
	for _, entry := range journal {
		run, spec := entry.Launch.Run, entry.Launch.Package
		if spec == nil || strings.HasSuffix(entry.What, "!") {
			continue
		}
		p := host[spec.Name]
		switch run.Stage {
		case v1alpha1.StageApply, v1alpha1.StageUpgrade:
			p.version, p.config = spec.Version, nil
			p.owe(spec.Interrupt)
		case v1alpha1.StageConfig:
			if p.config != nil && p.config["loud"] != spec.ConfigMap["loud"] {
				p.owe(new(spec.ConfigInterrupts["loud"]))
			}
			p.config = spec.ConfigMap
		case v1alpha1.StagePostInterrupt:
			p.unchecked = len(p.owes) > 0
		case v1alpha1.StageUninstall:
			p.owe(spec.Interrupt)
			p.version, p.config, p.unchecked = "", nil, false
		default:
			sharing := append([]string{spec.Name}, run.Covers...)
			if !slices.ContainsFunc(sharing, func(pkg string) bool { return host[pkg].changed }) {
				return fmt.Errorf("%s at %s repeats an interrupt: no stage has run since the last", entry.What, entry.At.Format(time.TimeOnly))
			}
			for pkg, p := range host {
				p.changed = p.changed && !slices.Contains(sharing, pkg)
				p.owes = slices.DeleteFunc(p.owes, func(owed string) bool { return entry.What == "reboot" || slices.Contains(run.Interrupt.Services, owed) })
			}
		}
		p.changed = !run.Stage.Interrupts()
	}
	for _, spec := range wright.Packages {
		switch p := host[spec.Name]; {
		case spec.Uninstall.Apply && (p.version != "" || wasReset):
			// Another version's entry, or none, leaves nothing to uninstall by.
		case len(p.owes) > 0 || p.unchecked:
			return fmt.Errorf("%s never got its interrupts %v, or its post-interrupt stage", spec.Name, p.owes)
		case !spec.Uninstall.Apply && (p.version != spec.Version || !maps.Equal(p.config, spec.ConfigMap)):
			return fmt.Errorf("%s is at %q with %v, and the spec has %s with %v", spec.Name, p.version, p.config, spec.Version, spec.ConfigMap)
		}
	}
	return nil
}
