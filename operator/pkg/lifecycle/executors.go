package lifecycle

import (
	"slices"

	"skyhook.example/operator/api/v1alpha1"
)

// Executors are the package Jobs on one node, and those of their pods that may still be running.
type Executors struct {
	Jobs []Job
	Pods []Pod
}

// Work says what a Job or pod is for. Package is empty when that is unknown.
type Work struct {
	NodeWright, Package, Version string
	Stage                        v1alpha1.Stage
}

// Job is what decisions need to know about a Job.
type Job struct {
	Work
	Name string
	// Run is empty for a Job that NVIDIA NodeWright created.
	Run string
	// Pass is the part of the resource ID after the NodeWright's name.
	Pass                           string
	Outcome                        Outcome
	Marked, Suspended, Terminating bool
	// ConfigMissing means that the config revision which it mounts does not exist.
	ConfigMissing bool
}

// Outcome is how a Job ended. It is empty until then.
type Outcome string

// The outcomes.
const (
	Succeeded Outcome = "succeeded"
	Failed    Outcome = "failed"
)

// Pod is a package pod that may still be running.
type Pod struct {
	Work
	Name, Job string
}

// active reports whether the Job may yet start a pod.
func (j Job) active() bool { return j.Outcome == "" && (!j.Suspended || j.Terminating) }

// Job looks up a Job by name.
func (e Executors) Job(name string) (Job, bool) {
	if i := slices.IndexFunc(e.Jobs, func(j Job) bool { return j.Name == name }); i >= 0 {
		return e.Jobs[i], true
	}
	return Job{}, false
}

// running names a pod or Job that may be executing work that matches, or returns "".
func (e Executors) running(matches func(work Work, job string) bool) string {
	for _, job := range e.Jobs {
		if job.active() && matches(job.Work, job.Name) {
			return "Job " + job.Name
		}
	}
	for _, pod := range e.Pods {
		if matches(pod.Work, pod.Job) {
			return "pod " + pod.Name
		}
	}
	return ""
}

// busy names what is left of the named Job: a pod, the chance of one, or a result that is not yet recorded.
func (e Executors) busy(name string) string {
	if job, ok := e.Job(name); ok && job.Outcome != "" && !job.Marked && !job.Terminating {
		return "Job " + name
	}
	return e.running(func(_ Work, job string) bool { return job == name })
}

// remains is busy for a Job that is to go, which must not be left suspended either.
func (e Executors) remains(name string) string {
	if job, ok := e.Job(name); ok && job.Outcome == "" {
		return "Job " + name
	}
	return e.busy(name)
}
