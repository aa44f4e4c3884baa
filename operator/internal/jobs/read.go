package jobs

import (
	"encoding/json"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/lru"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
)

// Read is what decisions need to know about a Job.
func Read(job *batchv1.Job) lifecycle.Job {
	read := lifecycle.Job{
		Work: workOf(job), Name: job.Name, Run: job.Annotations[v1alpha1.AnnotationRun],
		Marked:    job.Annotations[v1alpha1.AnnotationStateRecorded] == v1alpha1.True,
		Suspended: job.Spec.Suspend != nil && *job.Spec.Suspend, Terminating: job.DeletionTimestamp != nil,
	}
	read.Pass = strings.TrimPrefix(job.Annotations[v1alpha1.AnnotationResourceID], read.NodeWright+"-")
	switch {
	case Condition(job, batchv1.JobComplete) != nil:
		read.Outcome = lifecycle.Succeeded
	case Condition(job, batchv1.JobFailed) != nil:
		read.Outcome = lifecycle.Failed
	}
	return read
}

// NodeOf names the Job's node.
func NodeOf(job *batchv1.Job) string { return job.Spec.Template.Spec.NodeName }

// Condition returns the Job's condition of that type if it is True.
func Condition(job *batchv1.Job, kind batchv1.JobConditionType) *batchv1.JobCondition {
	for i := range job.Status.Conditions {
		if c := &job.Status.Conditions[i]; c.Type == kind && c.Status == corev1.ConditionTrue {
			return c
		}
	}
	return nil
}

// Executing describes a pod of the operator's namespace if it may be changing its host.
func Executing(pod *corev1.Pod) (lifecycle.Pod, bool) {
	if legacyName := pod.Labels[v1alpha1.LegacyLabelName]; legacyName != "" && lifecycle.JobOf(pod) == nil {
		// Before there were Jobs, a pod worked in init containers and then idled until it was deleted.
		return lifecycle.Pod{Name: pod.Name, Work: lifecycle.Work{NodeWright: legacyName}}, pod.Status.Phase == corev1.PodPending
	}
	if pod.Labels[v1alpha1.LabelName] == "" || pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
		return lifecycle.Pod{}, false
	}
	read := lifecycle.Pod{Name: pod.Name, Work: workOf(pod), Job: pod.Labels[batchv1.JobNameLabel]}
	if owner := lifecycle.JobOf(pod); owner != nil {
		read.Job = owner.Name
	}
	return read, true
}

// works has the decoded package annotations. A stage has the same one on every node, and each event reads several.
var works = lru.New(1024)

func workOf(object metav1.Object) lifecycle.Work {
	raw := object.GetAnnotations()[v1alpha1.AnnotationPackage]
	known, _ := works.Get(raw)
	work, found := known.(lifecycle.Work)
	if !found {
		var annotation packageAnnotation
		if json.Unmarshal([]byte(raw), &annotation) == nil {
			work.Package, work.Version, work.Stage = annotation.Name, annotation.Version, annotation.Stage
		}
		works.Add(raw, work)
	}
	work.NodeWright = object.GetLabels()[v1alpha1.LabelName]
	return work
}

// OnNode selects a node's Jobs from the API server.
func OnNode(node string) map[string]string {
	return map[string]string{v1alpha1.LabelNode: labelValue(node)}
}
