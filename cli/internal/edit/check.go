package edit

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"

	"skyhook.example/cli/internal/session"
	"skyhook.example/operator/api/v1alpha1"
)

type check struct {
	*session.Session
	wait    bool
	timeout time.Duration
}

// Check is `check`.
func Check(s *session.Session) *cobra.Command {
	o := &check{Session: s}
	cmd := &cobra.Command{
		Use:   "check NODEWRIGHT",
		Short: "Check finished nodes for drift now",
		Long: `Have the packages' checks run again on every finished node, with no cordon, and wait for the result. Exits 1 if a node has drifted.
If spec.drift.action is Repair, the operator then runs the package again there, under the budget and the windows.`,
		Example:           "  skyhookctl check tuning --timeout 10m",
		Args:              session.Args(1, 1),
		ValidArgsFunction: session.CompleteArgs(s.NodeWrightNames),
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args[0]) },
	}
	cmd.Flags().BoolVar(&o.wait, "wait", true, "wait for the round to end; with --wait=false, only ask for it")
	cmd.Flags().DurationVar(&o.timeout, "timeout", 0, "give up waiting after this long (default: never)")
	return cmd
}

func (o *check) run(ctx context.Context, name string) error {
	cluster, nw, err := o.ConnectTo(ctx, name)
	switch {
	case err != nil:
		return err
	case nw.Paused():
		return fmt.Errorf("NodeWright %q is paused, so no check would run; run `%s` first", name, o.Suggest("resume", name))
	case nw.Disabled():
		return fmt.Errorf("NodeWright %q is disabled, so no check would run; run `%s` first", name, o.Suggest("enable", name))
	case o.DryRun:
		o.Out.Linef("[dry-run] Would check NodeWright %q for drift\n[dry-run] No changes applied", name)
		return nil
	}
	if err := annotate(ctx, cluster, nw, v1alpha1.AnnotationCheck, newToken()); err != nil {
		return err
	}
	o.Out.Linef("Checking NodeWright %q for drift", name)
	if !o.wait {
		return nil
	}
	// A round that somebody asks for meanwhile replaces this one, and answers the same question.
	err = awaitEcho(ctx, cluster, nw, o.timeout, func() bool { return nw.Status.LastCheck == nw.Annotations[v1alpha1.AnnotationCheck] })
	if wait.Interrupted(err) {
		return fmt.Errorf("stopped waiting, and the checks go on; `%s` shows what they find", o.Suggest("status", name))
	}
	if err != nil {
		return err
	}
	drifted := ptr.Deref(meta.FindStatusCondition(nw.Status.Conditions, v1alpha1.ConditionDrifted), metav1.Condition{})
	if drifted.Status == metav1.ConditionTrue {
		return fmt.Errorf("NodeWright %q has drifted: %s; see `%s`", name, drifted.Message, o.Suggest("explain", name))
	}
	o.Out.Linef("No drift found")
	return nil
}
