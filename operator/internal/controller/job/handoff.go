package job

import (
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/internal/fleet"
	"skyhook.example/operator/internal/jobs"
	"skyhook.example/operator/pkg/lifecycle"
)

// failureTargetGrace is how long a failed Job may wait for its pod to end, which on a dead node it never does.
const failureTargetGrace = 5 * time.Minute

// handOff stores a finished Job's result, and only then marks the Job. If there is nothing to store,
// a live read must say so.
func (r *Reconciler) handOff(ctx context.Context, node *corev1.Node, job *batchv1.Job, wrights []*lifecycle.Wright) error {
	read := jobs.Read(job)
	result, ended := verdict(success), jobs.Condition(job, batchv1.JobComplete)
	if read.Outcome == lifecycle.Failed {
		ended = jobs.Condition(job, batchv1.JobFailed)
		result = r.failureOf(ctx, job, ended)
	}
	var fate lifecycle.Fate
	updated, err := r.Nodes.Record(ctx, node, wrights, func(current *corev1.Node) []lifecycle.Note {
		if fate = lifecycle.Judge(current, lifecycle.Find(wrights, read.NodeWright), read); !fate.Mark {
			return nil
		}
		return lifecycle.RecordResult(current, read, result(current))
	}, func() bool { return true })
	if err != nil || updated.Node == nil || !fate.Mark {
		return err
	}
	if updated.Written {
		r.Metrics.StageEnded(read, ended.LastTransitionTime.Sub(job.CreationTimestamp.Time))
	}
	if _, err := jobs.Mark(ctx, r.Client, job, read.Outcome, r.Settings); err != nil {
		return err
	}
	r.handled.Add(job.UID, job.ResourceVersion)
	return nil
}

// verdict is a Job's result, given the node that it ran on.
type verdict func(*corev1.Node) lifecycle.Result

func success(*corev1.Node) lifecycle.Result { return lifecycle.Result{Outcome: lifecycle.Succeeded} }

// failureOf reads the pods live, because the last attempt and the Job's end can arrive together.
func (r *Reconciler) failureOf(ctx context.Context, job *batchv1.Job, failed *batchv1.JobCondition) verdict {
	var pods corev1.PodList
	inNamespace := client.InNamespace(job.Namespace)
	if err := r.Live.List(ctx, &pods, inNamespace, client.MatchingFields{"spec.nodeName": jobs.NodeOf(job)}); err != nil {
		r.Reporter.Log.Error(err, "listing a failed job's pods; going by the cache", "job", job.Name)
		// With no pods at all, the Job's own count of failures stands.
		_ = r.Client.List(ctx, &pods, inNamespace, client.MatchingFields{fleet.ByNode: jobs.NodeOf(job)})
	}
	return func(node *corev1.Node) lifecycle.Result {
		return jobs.Failure(job, failed, jobs.Examine(job, pods.Items, lifecycle.RebootedDuring(node, jobs.Read(job))))
	}
}

// givingUpAt is when a Job that has failed but cannot end counts as failed anyway. It is zero for any other.
func givingUpAt(job *batchv1.Job) time.Time {
	target := jobs.Condition(job, batchv1.JobFailureTarget)
	if target == nil || jobs.Condition(job, batchv1.JobFailed) != nil || job.DeletionTimestamp != nil {
		return time.Time{}
	}
	return target.LastTransitionTime.Add(failureTargetGrace)
}

// giveUp records the failure and leaves the Job unmarked, so that it is kept until it does end.
func (r *Reconciler) giveUp(ctx context.Context, node *corev1.Node, job *batchv1.Job, wrights []*lifecycle.Wright) error {
	read, target := jobs.Read(job), jobs.Condition(job, batchv1.JobFailureTarget)
	if _, open := lifecycle.OpenRun(node, read); !open {
		return nil
	}
	result := lifecycle.Result{Outcome: lifecycle.Failed, Reason: target.Reason, Cause: fmt.Sprintf(
		"its Job failed with %s, and its pod has not ended %s later; the node may be unreachable", target.Reason, failureTargetGrace)}
	_, err := r.Nodes.Record(ctx, node, wrights, func(current *corev1.Node) []lifecycle.Note { return lifecycle.RecordResult(current, read, result) }, nil)
	return err
}
