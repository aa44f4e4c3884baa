package node

import (
	"context"
	"errors"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/jobs"
	"skyhook.example/operator/pkg/lifecycle"
)

// act carries out a plan whose decision is stored.
func (r *Reconciler) act(ctx context.Context, node *corev1.Node, plan lifecycle.Plan) error {
	var errs []error
	for _, name := range plan.Suspend {
		errs = append(errs, r.suspend(ctx, node, name, true))
	}
	for _, name := range plan.Resume {
		errs = append(errs, r.suspend(ctx, node, name, false))
	}
	ensured := sets.New[string]()
	for _, launch := range plan.Launch {
		errs = append(errs, r.launch(ctx, node, launch, ensured))
	}
	return errors.Join(errs...)
}

// suspend needs no UID: a Job's name belongs to one run.
func (r *Reconciler) suspend(ctx context.Context, node *corev1.Node, name string, suspend bool) error {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: r.Settings.Namespace, Name: name}}
	done, err := jobs.Suspend(ctx, r.Client, job, suspend)
	if done && suspend {
		r.Reporter.Log.Info("suspended job, as its NodeWright is paused", "job", name, "node", node.Name)
	} else if done {
		r.Reporter.Log.Info("resumed job", "job", name, "node", node.Name)
	}
	return err
}

func (r *Reconciler) launch(ctx context.Context, node *corev1.Node, launch lifecycle.Launch, ensured sets.Set[string]) error {
	job := jobs.Build(launch, node.Name, r.Settings)
	read := jobs.Read(job)
	err := r.ensureConfigMaps(ctx, node, launch, ensured)
	if err == nil {
		r.created.add(node.Name, read)
		if err = r.Client.Create(ctx, job); err != nil {
			r.created.forget(node.Name, read.Name)
		}
	}
	switch {
	case err == nil:
		r.Reporter.Tell(node, []*lifecycle.Wright{launch.Wright}, launched(launch, node.Name))
		return nil
	case apierrors.IsAlreadyExists(err):
		return nil
	case apierrors.IsForbidden(err) || apierrors.IsInvalid(err):
		// A quota or an admission policy will not go away by itself, so it must show in status.
		evidence := lifecycle.Evidence{Cause: "its Job cannot be created: " + err.Error()}
		record := func(current *corev1.Node) []lifecycle.Note { return lifecycle.RecordEvidence(current, read, evidence) }
		_, recordErr := r.Nodes.Record(ctx, node, []*lifecycle.Wright{launch.Wright}, record, nil)
		err = errors.Join(err, recordErr)
	}
	return fmt.Errorf("creating Job %s: %w", read.Name, err)
}

func launched(launch lifecycle.Launch, node string) lifecycle.Note {
	p, run := launch.Package, launch.Run
	note := lifecycle.Note{
		NodeWright: launch.Wright.Name, Job: run.Job, Audience: lifecycle.OnBoth, Reason: v1alpha1.EventApply, Action: v1alpha1.ActionApplyPackage,
		Message: fmt.Sprintf("Applying package [%s:%s] to node [%s] stage [%s]", p.Name, p.Version, node, run.Stage),
	}
	if run.Stage == lifecycle.StageCheck {
		note.Audience, note.Reason, note.Action = lifecycle.LogOnly, v1alpha1.EventDrift, v1alpha1.ActionCheckPackage
		note.Message = fmt.Sprintf("Checking package [%s:%s] for drift", p.Name, p.Version)
	}
	if run.Stage.Interrupts() {
		note.Reason, note.Action = v1alpha1.EventInterrupt, v1alpha1.ActionInterruptNode
		note.Message = fmt.Sprintf("Interrupting node [%s] package [%s:%s] with %s", node, p.Name, p.Version, run.Interrupt.Type)
	}
	return note
}
