package lifecycle

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/validation"
)

// Wright is a NodeWright with everything worked out that is the same for all nodes.
type Wright struct {
	*v1alpha1.NodeWright
	// Problems make the spec unusable. No node is touched while there are any.
	Problems field.ErrorList
	// Packages are sorted by name.
	Packages []*Package
	// Protected selects the pods that are never evicted. It is nil when there are none.
	Protected labels.Selector
	// Rollout is the spec's, or empty. GatePods selects the pods of its health gate, or is nil.
	Rollout  v1alpha1.Rollout
	GatePods labels.Selector

	selector labels.Selector
}

// Package is a package of the spec, with its Name filled in.
type Package struct {
	v1alpha1.Package
	// Config has the hash of each configMap key, and Revision one hash of them all.
	Config   map[string]string
	Revision string

	program, whole string
}

// Compile prepares a NodeWright, which must not be changed afterwards.
func Compile(nw *v1alpha1.NodeWright) *Wright {
	w := &Wright{NodeWright: nw, Problems: validation.NodeWright(nw), selector: labels.Nothing()}
	// An invalid selector is among the problems.
	if selector, err := metav1.LabelSelectorAsSelector(&nw.Spec.NodeSelector); err == nil {
		w.selector = selector
	}
	if selector, err := metav1.LabelSelectorAsSelector(&nw.Spec.PodNonInterruptLabels); err == nil && !selector.Empty() {
		w.Protected = selector
	}
	w.Rollout = ptr.Deref(nw.Spec.Rollout, v1alpha1.Rollout{})
	if gate := w.Rollout.HealthGate; gate != nil && gate.PodSelector != nil {
		w.GatePods, _ = metav1.LabelSelectorAsSelector(gate.PodSelector)
	}
	for _, name := range slices.Sorted(maps.Keys(nw.Spec.Packages)) {
		w.Packages = append(w.Packages, compilePackage(name, nw.Spec.Packages[name]))
	}
	return w
}

// Sort puts NodeWrights in the order in which they run.
func Sort(wrights []*Wright) {
	priority := func(w *Wright) int { return cmp.Or(w.Spec.Priority, v1alpha1.DefaultPriority) }
	slices.SortFunc(wrights, func(a, b *Wright) int {
		return cmp.Or(cmp.Compare(priority(a), priority(b)), cmp.Compare(a.Name, b.Name))
	})
}

// Find returns the named NodeWright, or nil.
func Find(wrights []*Wright, name string) *Wright {
	if i := slices.IndexFunc(wrights, func(w *Wright) bool { return w.Name == name }); i >= 0 {
		return wrights[i]
	}
	return nil
}

// Selects reports whether the node is one of this NodeWright's.
func (w *Wright) Selects(node *corev1.Node) bool { return w.selector.Matches(labels.Set(node.Labels)) }

// Valid reports whether the spec can be acted on.
func (w *Wright) Valid() bool { return len(w.Problems) == 0 }

// Gates reports whether later NodeWrights wait for this one. An invalid one harms only itself.
func (w *Wright) Gates() bool { return w.Valid() && !w.Disabled() }

// ReadsDisabled reports whether even its finished nodes show as disabled, as they do while any is unfinished.
func (w *Wright) ReadsDisabled() bool {
	return w.Disabled() && w.Status.Status == v1alpha1.StatusDisabled
}

// Package returns the named package, or nil.
func (w *Wright) Package(name string) *Package {
	i, found := slices.BinarySearchFunc(w.Packages, name, func(p *Package, name string) int { return cmp.Compare(p.Name, name) })
	if !found {
		return nil
	}
	return w.Packages[i]
}

// Uninstalls reports whether the package is to be taken off its nodes.
func (w *Wright) Uninstalls(p *Package) bool {
	return p != nil && p.Uninstall != nil && p.Uninstall.Enabled && (p.Uninstall.Apply || w.Deleting())
}

// specOf changes with any edit to the named packages or their config.
func (w *Wright) specOf(names ...string) string {
	var parts []string
	for _, name := range names {
		if p := w.Package(name); p != nil {
			parts = append(parts, p.whole, p.Revision)
		}
	}
	return digest(parts...)
}

// departed stands in for a NodeWright that is gone and has left something on a node.
func departed(name string) *Wright {
	meta := metav1.ObjectMeta{Name: name, DeletionTimestamp: &metav1.Time{}}
	return &Wright{NodeWright: &v1alpha1.NodeWright{ObjectMeta: meta}, selector: labels.Everything()}
}

func compilePackage(name string, spec v1alpha1.Package) *Package {
	spec.Name = name
	p := &Package{Package: spec, Config: HashConfig(spec.ConfigMap)}
	var revision []string
	for _, key := range slices.Sorted(maps.Keys(p.Config)) {
		revision = append(revision, key, p.Config[key])
	}
	p.Revision = digest(revision...)
	p.program = digestPackage(v1alpha1.Package{
		Image: spec.Image, ContainerSHA: spec.ContainerSHA, AgentImageOverride: spec.AgentImageOverride,
		Env: spec.Env, Resources: spec.Resources,
	})
	spec.ConfigMap = nil
	p.whole = digestPackage(spec)
	return p
}

// HashConfig hashes each key's content, so that a node can tell which keys changed.
func HashConfig(data map[string]string) map[string]string {
	if len(data) == 0 {
		return nil
	}
	hashes := make(map[string]string, len(data))
	for key, content := range data {
		hashes[key] = digest(content)
	}
	return hashes
}

// digestPackage relies on JSON to spell equal quantities, such as 4000m and 4, the same.
func digestPackage(spec v1alpha1.Package) string {
	encoded, _ := json.Marshal(spec) // it came from JSON
	return digest(string(encoded))
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}
