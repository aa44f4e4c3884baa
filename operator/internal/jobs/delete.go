package jobs

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/go-logr/logr"
	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/metrics"
	"skyhook.example/operator/internal/report"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
)

// remembered is how many reported deletions are kept in mind until the watch shows them too.
const remembered = 10_000

// Deletion is a Job that is gone or going.
type Deletion struct {
	lifecycle.Work
	Job, Node string
	UID       types.UID
	// Owner is the UID of its NodeWright.
	Owner   types.UID
	Outcome lifecycle.Outcome
	// Reason is empty while it is not known.
	Reason nodestate.Reason
}

// DeletionOf describes a Job that has disappeared, with the reason if the Job itself shows it.
func DeletionOf(job *batchv1.Job, now time.Time) Deletion {
	read := Read(job)
	d := Deletion{Work: read.Work, Job: job.Name, Node: NodeOf(job), UID: job.UID, Outcome: read.Outcome}
	if owner := metav1.GetControllerOfNoCopy(job); owner != nil {
		d.Owner = owner.UID
	}
	if reason := nodestate.Reason(job.Annotations[v1alpha1.AnnotationDeletionReason]); nodestate.DeletionReasons[reason] != "" {
		d.Reason = reason
	} else if expired(job, now) {
		d.Reason = nodestate.ReasonRetentionExpired
	}
	return d
}

func expired(job *batchv1.Job, now time.Time) bool {
	const clockSkew = 5 * time.Second
	for _, kind := range []batchv1.JobConditionType{batchv1.JobComplete, batchv1.JobFailed} {
		if ended, ttl := Condition(job, kind), job.Spec.TTLSecondsAfterFinished; ended != nil && ttl != nil {
			return now.Add(clockSkew).After(ended.LastTransitionTime.Add(time.Duration(*ttl) * time.Second))
		}
	}
	return false
}

// Deleter is the one way in which the operator deletes a Job, and tells of any that disappears.
type Deleter struct {
	writer   client.Writer
	log      logr.Logger
	reporter *report.Reporter
	metrics  *metrics.Metrics

	mutex sync.Mutex
	told  *lru.Cache
}

// NewDeleter returns a Deleter.
func NewDeleter(writer client.Writer, log logr.Logger, reporter *report.Reporter, m *metrics.Metrics) *Deleter {
	return &Deleter{writer: writer, log: log, reporter: reporter, metrics: m, told: lru.New(remembered)}
}

// Delete removes this very Job and its pods. If it has changed since it was judged, it stays to be judged again.
func (d *Deleter) Delete(ctx context.Context, job *batchv1.Job, reason nodestate.Reason) error {
	// The reason goes on the Job first, so that it is known even if we stop before we can tell it.
	if job.Annotations[v1alpha1.AnnotationDeletionReason] != string(reason) {
		var e edit
		e.Metadata.ResourceVersion = job.ResourceVersion
		e.Metadata.Annotations = map[string]string{v1alpha1.AnnotationDeletionReason: string(reason)}
		if current, err := e.apply(ctx, d.writer, job); !current {
			return err
		}
	}
	err := d.writer.Delete(ctx, job.DeepCopy(), client.Preconditions{UID: &job.UID}, client.PropagationPolicy(metav1.DeletePropagationForeground))
	if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("deleting Job %s because %s: %w", job.Name, nodestate.DeletionReasons[reason], err)
	}
	deletion := DeletionOf(job, time.Now())
	deletion.Reason = reason
	d.Tell(deletion)
	return nil
}

// Tell gives a deletion its log line, its event and its count, once.
func (d *Deleter) Tell(deletion Deletion) {
	d.mutex.Lock()
	_, told := d.told.Get(deletion.UID)
	d.told.Add(deletion.UID, true)
	d.mutex.Unlock()
	if told {
		return
	}
	line := "deleting job"
	switch deletion.Reason {
	case nodestate.ReasonRetentionExpired, nodestate.ReasonOwnerDeleted, nodestate.ReasonDeletedExternally:
		line = "job disappeared"
	}
	d.log.Info(line, "job", deletion.Job, "node", deletion.Node, "nodewright", deletion.NodeWright,
		"package", deletion.Package, "stage", string(deletion.Stage), "reason", string(deletion.Reason))
	d.metrics.JobDeleted(deletion.Reason)
	if deletion.Reason == nodestate.ReasonRetentionExpired && deletion.Outcome == lifecycle.Succeeded {
		return
	}
	d.reporter.Event(report.About{NodeWright: deletion.Owner, Node: deletion.Node}, lifecycle.Note{
		NodeWright: deletion.NodeWright, Job: deletion.Job, Audience: lifecycle.OnWright,
		Warning: deletion.Reason == nodestate.ReasonDeletedExternally && deletion.Outcome == "",
		Reason:  v1alpha1.EventJobDeleted, Action: v1alpha1.EventAction(deletion.Reason),
		Message: fmt.Sprintf("Job %s of package [%s:%s] stage %s on node [%s] was deleted (%s): %s", deletion.Job,
			deletion.Package, deletion.Version, deletion.Stage, deletion.Node, deletion.Reason, nodestate.DeletionReasons[deletion.Reason]),
	})
}
