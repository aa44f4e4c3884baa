package edit

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/cli/internal/session"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// flip is a command that sets or removes one annotation of a NodeWright.
type flip struct {
	verb, key, value string
	short, long      string
}

var flips = []flip{
	{"pause", v1alpha1.AnnotationPause, v1alpha1.True, "Stop all of a NodeWright's work at once",
		"Suspend running stages and start no others. Cordoned nodes stay cordoned, and later NodeWrights keep waiting."},
	{"resume", v1alpha1.AnnotationPause, "", "Undo pause", ""},
	{"disable", v1alpha1.AnnotationDisable, v1alpha1.True, "Start nothing new, and let later NodeWrights pass",
		"Let running stages end and start no others. Later NodeWrights no longer wait for this one."},
	{"enable", v1alpha1.AnnotationDisable, "", "Undo disable", ""},
}

// Switches are pause, resume, disable and enable.
func Switches(s *session.Session) []*cobra.Command {
	var commands []*cobra.Command
	for _, f := range flips {
		e := &editor{Session: s}
		cmd := &cobra.Command{
			Use: f.verb + " NODEWRIGHT", Short: f.short, Long: f.long,
			Args: session.Args(1, 1), ValidArgsFunction: session.CompleteArgs(s.NodeWrightNames),
			RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), e, args[0]) },
		}
		e.addConfirmFlag(cmd)
		commands = append(commands, cmd)
	}
	return commands
}

func (f flip) run(ctx context.Context, e *editor, name string) error {
	cluster, nw, err := e.ConnectTo(ctx, name)
	if err != nil {
		return err
	}
	if e.DryRun {
		e.Out.Linef("[dry-run] Would %s NodeWright %q", f.verb, name)
	}
	if ok, err := e.proceed(ctx, fmt.Sprintf("This will %s NodeWright %q. ", f.verb, name)); !ok {
		return err
	}
	if err := annotate(ctx, cluster, nw, f.key, f.value); err != nil {
		return err
	}
	e.Out.Linef("NodeWright %q %sd", name, f.verb)
	if f.value == "" && nw.Paused() {
		e.Warnf("it is still paused; `%s` undoes that", e.Suggest("resume", name))
	}
	if f.value == "" && nw.Disabled() {
		e.Warnf("it is still disabled; `%s` undoes that", e.Suggest("enable", name))
	}
	return nil
}

// annotate sets one annotation, or removes it if value is empty, whatever nw shows it to be.
func annotate(ctx context.Context, cluster *session.Cluster, nw *v1alpha1.NodeWright, key, value string) error {
	annotations := map[string]*string{key: nil}
	if value != "" {
		annotations[key] = &value
	}
	encoded, _ := json.Marshal(annotations) // strings always encode
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":%s}}`, encoded)
	if err := cluster.Patch(ctx, nw, client.RawPatch(types.MergePatchType, patch)); err != nil {
		return fmt.Errorf("annotating NodeWright %q: %w", nw.Name, err)
	}
	return nil
}

// ignoring is a command that sets or removes the ignore label.
type ignoring struct {
	verb, doing, unchanged string
	ignore                 bool
	short, long            string
}

// NodeSwitches are `node ignore` and `node unignore`.
func NodeSwitches(s *session.Session) []*cobra.Command {
	var commands []*cobra.Command
	for _, i := range []ignoring{
		{"ignore", "Ignoring", "already ignored", true, "Keep every NodeWright off some nodes",
			"Start nothing more on these nodes, and free the slots that they hold. A cordoned node stays cordoned."},
		{"unignore", "Unignoring", "not ignored", false, "Undo node ignore", ""},
	} {
		cmd := &cobra.Command{
			Use: i.verb + " PATTERN...", Short: i.short, Long: i.long,
			Args: session.Args(1, session.Unlimited), ValidArgsFunction: session.CompleteEach(s.NodeNames),
			RunE: func(cmd *cobra.Command, patterns []string) error {
				return i.run(cmd.Context(), &editor{Session: s, confirmed: true}, patterns)
			},
		}
		commands = append(commands, cmd)
	}
	return commands
}

func (i ignoring) run(ctx context.Context, e *editor, patterns []string) error {
	cluster, err := e.Connect(ctx)
	if err != nil {
		return err
	}
	nodes, err := e.match(ctx, cluster, patterns)
	if len(nodes) == 0 {
		return err
	}
	ignored := func(node *corev1.Node) bool { return node.Labels[v1alpha1.LabelIgnore] == v1alpha1.True }
	e.Out.Linef("%s %d node(s):", i.doing, len(nodes))
	for _, node := range nodes {
		if ignored(node) == i.ignore {
			e.Out.Linef("  - %s (%s)", node.Name, i.unchanged)
		} else {
			e.Out.Linef("  - %s", node.Name)
		}
	}
	t := rehearse(nodes, func(node *corev1.Node) (string, error) {
		if i.ignore {
			nodestate.SetLabel(node, v1alpha1.LabelIgnore, v1alpha1.True)
		} else if ignored(node) {
			nodestate.SetLabel(node, v1alpha1.LabelIgnore, "")
		}
		return "", nil
	})
	return e.commit(ctx, cluster, t, func(n int) string { return fmt.Sprintf("Successfully %sd %d node(s)", i.verb, n) })
}

// match lists the nodes that the patterns match, and says so if there are none.
func (e *editor) match(ctx context.Context, cluster *session.Cluster, patterns []string) ([]*corev1.Node, error) {
	nodes, err := cluster.MatchingNodes(ctx, patterns)
	if err == nil && len(nodes) == 0 {
		e.Out.Linef("%s", session.NoNodesMatched)
	}
	return nodes, err
}
