package node

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/fleet"
	"skyhook.example/operator/internal/jobs"
	"skyhook.example/operator/pkg/lifecycle"
)

func (r *Reconciler) cachedExecutors(ctx context.Context, node string) (lifecycle.Executors, error) {
	// Before the cache, so that a Job which moves from one to the other is in at least one.
	created := r.created.on(node)
	onNode := client.MatchingFields{fleet.ByNode: node}
	executors, err := r.listExecutors(ctx, r.Client, onNode, onNode)
	for _, job := range created {
		if _, cached := executors.Job(job.Name); !cached {
			executors.Jobs = append(executors.Jobs, job)
		}
	}
	return executors, err
}

func (r *Reconciler) liveExecutors(ctx context.Context, node string) (lifecycle.Executors, error) {
	return r.listExecutors(ctx, r.Live, client.MatchingLabels(jobs.OnNode(node)), client.MatchingFields{"spec.nodeName": node})
}

// listExecutors reads Jobs before pods, so that a Job which is seen to have stopped has no pod that is missed.
func (r *Reconciler) listExecutors(ctx context.Context, reader client.Reader, jobFilter, podFilter client.ListOption) (lifecycle.Executors, error) {
	var executors lifecycle.Executors
	var jobList batchv1.JobList
	var podList corev1.PodList
	if err := reader.List(ctx, &jobList, client.InNamespace(r.Settings.Namespace), jobFilter); err != nil {
		return executors, fmt.Errorf("listing the node's Jobs: %w", err)
	}
	if err := reader.List(ctx, &podList, client.InNamespace(r.Settings.Namespace), podFilter); err != nil {
		return executors, fmt.Errorf("listing the node's package pods: %w", err)
	}
	for i := range jobList.Items {
		job := jobs.Read(&jobList.Items[i])
		if revision := jobList.Items[i].Annotations[v1alpha1.AnnotationConfigMap]; revision != "" && job.Outcome == "" {
			job.ConfigMissing = apierrors.IsNotFound(reader.Get(ctx, r.key(revision), &corev1.ConfigMap{}))
		}
		executors.Jobs = append(executors.Jobs, job)
	}
	for i := range podList.Items {
		pod, executing := jobs.Executing(&podList.Items[i])
		// A Job succeeds only after its pod has, however far the view of pods lags.
		if job, _ := executors.Job(pod.Job); executing && job.Outcome != lifecycle.Succeeded {
			executors.Pods = append(executors.Pods, pod)
		}
	}
	slices.SortFunc(executors.Jobs, func(a, b lifecycle.Job) int { return strings.Compare(a.Name, b.Name) })
	slices.SortFunc(executors.Pods, func(a, b lifecycle.Pod) int { return strings.Compare(a.Name, b.Name) })
	return executors, nil
}

// createdFor is how long a created Job is taken to exist while the cache does not show it.
const createdFor = 30 * time.Second

// createdJobs are Jobs that the cache has yet to show. They spare live reads, and can only delay.
type createdJobs struct {
	mutex  sync.Mutex
	byNode map[string][]createdJob
}

type createdJob struct {
	lifecycle.Job
	at time.Time
}

func (c *createdJobs) add(node string, job lifecycle.Job) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.byNode == nil {
		c.byNode = map[string][]createdJob{}
	}
	c.byNode[node] = append(c.byNode[node], createdJob{job, time.Now()})
}

func (c *createdJobs) on(node string) []lifecycle.Job {
	var current []lifecycle.Job
	c.drop(node, func(job createdJob) bool {
		if time.Since(job.at) >= createdFor {
			return true
		}
		current = append(current, job.Job)
		return false
	})
	return current
}

func (c *createdJobs) forget(node, name string) {
	c.drop(node, func(job createdJob) bool { return job.Name == name })
}

func (c *createdJobs) forgetNode(node string) { c.drop(node, func(createdJob) bool { return true }) }

func (c *createdJobs) drop(node string, matches func(createdJob) bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if kept := slices.DeleteFunc(c.byNode[node], matches); len(kept) > 0 {
		c.byNode[node] = kept
	} else {
		delete(c.byNode, node)
	}
}
