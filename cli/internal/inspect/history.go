package inspect

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/cli/internal/session"
	"skyhook.example/cli/internal/ui"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
)

// moment is one line of a node's history.
type moment struct {
	Time    time.Time `json:"time"`
	Event   string    `json:"event"`
	Warning bool      `json:"warning,omitempty"`
	Message string    `json:"message"`
	Job     string    `json:"job,omitempty"`
}

// kubernetesReasons are the events from others that bear on a rollout. A kubelet's start emits many more.
var kubernetesReasons = sets.New("Rebooted", "NodeReady", "NodeNotReady", "NodeSchedulable", "NodeNotSchedulable", "RemovingNode")

// History is `history`.
func History(s *session.Session) *cobra.Command {
	return &cobra.Command{
		Use:   "history NODE",
		Short: "Show what has happened on a node",
		Long: `Show a timeline of stages, cordons, drains, reboots and Job deletions, with their reasons, oldest first and in UTC.
It is pieced together from what the cluster still holds: events, which last an hour by default, retained Jobs, and the node itself.`,
		Example:           "  skyhookctl history gpu-7",
		Args:              session.Args(1, 1),
		ValidArgsFunction: session.CompleteArgs(s.NodeNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			cluster, err := s.Connect(cmd.Context())
			if err != nil {
				return err
			}
			timeline, err := history(cmd.Context(), cluster, args[0])
			if err != nil {
				return err
			}
			if s.Format.Structured() {
				return s.Out.Document(s.Format, timeline)
			}
			s.Out.Lines(historyTable(timeline, s.Format).Lines())
			return nil
		},
	}
}

func historyTable(timeline []moment, format ui.Format) *ui.Table {
	headings := []string{"TIME", "EVENT", "MESSAGE"}
	if format == ui.FormatWide {
		headings = append(headings, "JOB")
	}
	table := ui.NewTable(headings...)
	for _, m := range timeline {
		event := ui.Plain(m.Event)
		if m.Warning {
			event.Style = ui.Red
		}
		table.Add(ui.Plain(m.Time.Format(time.RFC3339)), event, ui.Plain(m.Message), ui.Plain(m.Job))
	}
	return table
}

// history works for a node that has been deleted too.
func history(ctx context.Context, cluster *session.Cluster, name string) ([]moment, error) {
	var timeline []moment
	node := &corev1.Node{}
	if err := cluster.Get(ctx, client.ObjectKey{Name: name}, node); err == nil {
		timeline = fromNode(node)
	} else if !apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("reading node %s: %w", name, err)
	}
	told, err := fromEvents(ctx, cluster, name)
	if err != nil {
		return nil, err
	}
	retained, err := fromJobs(ctx, cluster, name)
	if err != nil {
		return nil, err
	}
	// An event says more, and to the microsecond, so the rest only stands in for those that have expired.
	untold := slices.DeleteFunc(append(timeline, retained...), func(m moment) bool {
		return slices.ContainsFunc(told, func(event moment) bool { return event.Job == m.Job && event.Event == m.Event })
	})
	if timeline = slices.Concat(untold, told); len(timeline) == 0 {
		return nil, fmt.Errorf("node %q not found, and no event or Job names it; check the name", name)
	}
	for i := range timeline {
		timeline[i].Time = timeline[i].Time.UTC()
	}
	slices.SortStableFunc(timeline, func(a, b moment) int { return a.Time.Compare(b.Time) })
	return timeline, nil
}

func fromNode(node *corev1.Node) []moment {
	timeline := []moment{{Time: node.CreationTimestamp.Time, Event: "Joined", Message: "The node joined the cluster"}}
	for _, name := range nodestate.Owners(node, v1alpha1.KeyDrainStart) {
		if began := nodestate.Read(node, name).DrainStart; !began.IsZero() {
			timeline = append(timeline, moment{Time: began, Event: string(v1alpha1.ActionDrainNode), Message: fmt.Sprintf("A drain began for [nodewright:%s], and has not ended", name)})
		}
	}
	return timeline
}

func fromEvents(ctx context.Context, cluster *session.Cluster, node string) (timeline []moment, err error) {
	for _, fields := range []client.MatchingFields{
		{"involvedObject.kind": "Node", "involvedObject.name": node},
		// These are only on the NodeWright, and name the node only in their message.
		{"involvedObject.kind": v1alpha1.NodeWrightKind.Kind, "reason": string(v1alpha1.EventJobDeleted)},
		{"involvedObject.kind": v1alpha1.NodeWrightKind.Kind, "reason": string(v1alpha1.EventInterrupt)},
	} {
		var events corev1.EventList
		if err := cluster.List(ctx, &events, fields); err != nil {
			return nil, fmt.Errorf("listing events: %w", err)
		}
		for _, event := range events.Items {
			m := momentOf(event)
			concerns := event.Action != "" || kubernetesReasons.Has(event.Reason)
			if event.InvolvedObject.Kind != "Node" {
				twin := func(other moment) bool {
					return other.Event == m.Event && other.Job == m.Job && other.Message == m.Message
				}
				concerns = strings.Contains(event.Message, "node ["+node+"]") && !slices.ContainsFunc(timeline, twin)
			}
			if concerns {
				timeline = append(timeline, m)
			}
			if last := lastOf(event); concerns && last.After(m.Time) {
				m.Time, m.Message = last, m.Message+" (again)"
				timeline = append(timeline, m)
			}
		}
	}
	return timeline, nil
}

func momentOf(event corev1.Event) moment {
	m := moment{
		Time: cmp.Or(event.EventTime.Time, event.FirstTimestamp.Time, event.CreationTimestamp.Time), Event: cmp.Or(event.Action, event.Reason),
		Warning: event.Type == corev1.EventTypeWarning, Message: event.Message,
	}
	if event.Reason == string(v1alpha1.EventJobDeleted) {
		m.Event = event.Reason
	}
	if event.Related != nil && event.Related.Kind == "Job" {
		m.Job = event.Related.Name
	}
	return m
}

// lastOf is when a repeated event was last seen. The times in between are not kept.
func lastOf(event corev1.Event) time.Time {
	if event.Series != nil {
		return event.Series.LastObservedTime.Time
	}
	return event.LastTimestamp.Time
}

func fromJobs(ctx context.Context, cluster *session.Cluster, node string) (timeline []moment, err error) {
	label := node
	if len(validation.IsValidLabelValue(label)) > 0 {
		label = lifecycle.SafeName(validation.LabelValueMaxLength, node)
	}
	var jobs batchv1.JobList
	if err := cluster.List(ctx, &jobs, client.InNamespace(cluster.Namespace(ctx)), client.MatchingLabels{v1alpha1.LabelNode: label}); err != nil {
		return nil, fmt.Errorf("listing Jobs: %w", err)
	}
	// A Job's times are whole seconds, within which stages follow each other in their usual order.
	slices.SortStableFunc(jobs.Items, func(a, b batchv1.Job) int {
		order := func(job batchv1.Job) int {
			return slices.Index(v1alpha1.Stages, v1alpha1.Stage(job.Labels[v1alpha1.LabelStage]))
		}
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), order(a)-order(b))
	})
	for _, job := range jobs.Items {
		work, stage := packageOf(&job), v1alpha1.Stage(job.Labels[v1alpha1.LabelStage])
		what := fmt.Sprintf("Package [%s:%s] stage %s on [nodewright:%s]", work.Name, work.Version, stage, job.Labels[v1alpha1.LabelName])
		started := v1alpha1.ActionApplyPackage
		if stage.Interrupts() {
			started = v1alpha1.ActionInterruptNode
		}
		timeline = append(timeline, moment{job.CreationTimestamp.Time, string(started), false, what + " started", job.Name})
		for _, c := range job.Status.Conditions {
			switch {
			case c.Status != corev1.ConditionTrue:
			case c.Type == batchv1.JobComplete:
				timeline = append(timeline, moment{c.LastTransitionTime.Time, string(v1alpha1.ActionJobComplete), false, what + " is complete", job.Name})
			case c.Type == batchv1.JobFailed:
				timeline = append(timeline, moment{c.LastTransitionTime.Time, string(v1alpha1.ActionJobFailed), true, what + " failed: " + c.Reason, job.Name})
			}
		}
	}
	return timeline, nil
}

// packageOf reads the package of a Job or pod. Its label will not do: that joins name and version with a hyphen, which either may hold.
func packageOf(object client.Object) (work struct{ Name, Version string }) {
	_ = json.Unmarshal([]byte(object.GetAnnotations()[v1alpha1.AnnotationPackage]), &work) // somebody else's object has none
	return work
}
