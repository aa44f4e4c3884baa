// Package report tells what the operator does, in its log and in events.
package report

import (
	"fmt"
	"sync/atomic"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/text"
)

// maxNote is the API server's limit on an event's message.
const maxNote = 1024

// Reporter writes log lines and events.
type Reporter struct {
	Log      logr.Logger
	Recorder events.EventRecorder
	Outbox   *Outbox
	// Namespace holds the Jobs.
	Namespace string

	notes atomic.Uint64
}

// About identifies the objects of a note. Either may be absent.
type About struct {
	NodeWright types.UID
	Node       string
	NodeUID    types.UID
}

// Tell logs each note and emits its events. The node is nil for notes about a whole rollout.
func (r *Reporter) Tell(node *corev1.Node, wrights []*lifecycle.Wright, notes ...lifecycle.Note) {
	for _, note := range notes {
		var about About
		log := r.Log.WithValues("nodewright", note.NodeWright, "action", string(note.Action))
		if w := lifecycle.Find(wrights, note.NodeWright); w != nil {
			about.NodeWright = w.UID
		}
		if node != nil {
			about.Node, about.NodeUID, log = node.Name, node.UID, log.WithValues("node", node.Name)
		}
		if note.Job != "" {
			log = log.WithValues("job", note.Job)
		}
		log.Info(note.Message)
		r.Event(about, note)
	}
}

// Event emits a note's events and logs nothing.
func (r *Reporter) Event(about About, note lifecycle.Note) {
	wright := &corev1.ObjectReference{APIVersion: v1alpha1.GroupVersion.String(), Kind: "NodeWright", Name: note.NodeWright, UID: about.NodeWright}
	node := &corev1.ObjectReference{APIVersion: "v1", Kind: "Node", Name: about.Node, UID: about.NodeUID}
	if note.Audience&lifecycle.OnNode != 0 && about.Node != "" {
		r.emit(node, *wright, note)
	}
	if note.Audience&lifecycle.OnWright != 0 && about.Node != "" {
		r.emit(wright, *node, note)
	} else if note.Audience&lifecycle.OnWright != 0 {
		r.emit(wright, *wright, note)
	}
}

func (r *Reporter) emit(regarding *corev1.ObjectReference, related corev1.ObjectReference, note lifecycle.Note) {
	// The recorder merges events without reading their message, so what tells them apart goes in as related.
	if note.Job != "" {
		related = corev1.ObjectReference{APIVersion: "batch/v1", Kind: "Job", Namespace: r.Namespace, Name: note.Job}
	} else {
		// Even a repeat is news, such as a second cordon, and the recorder would hold a third back for minutes.
		related.FieldPath = fmt.Sprintf("note{%d}", r.notes.Add(1))
	}
	kind := corev1.EventTypeNormal
	if note.Warning {
		kind = corev1.EventTypeWarning
	}
	reason, action, message := string(note.Reason), string(note.Action), text.Shorten(text.Printable(note.Message), maxNote)
	// The recorder, which retries, keeps whatever explains a wait, a failure or a deletion.
	routine := note.Action == v1alpha1.ActionApplyPackage || note.Action == v1alpha1.ActionInterruptNode || note.Action == v1alpha1.ActionJobComplete
	if routine && r.Outbox.offer(&eventsv1.Event{Regarding: *regarding, Related: &related, Type: kind, Reason: reason, Action: action, Note: message}) {
		return
	}
	r.Recorder.Eventf(regarding, &related, kind, reason, action, "%s", message)
}

// Warn logs a warning about an object that is neither a node nor a NodeWright, and emits it there.
func (r *Reporter) Warn(object runtime.Object, reason v1alpha1.EventReason, action v1alpha1.EventAction, message string) {
	r.Log.Info(message, "action", string(action))
	r.Recorder.Eventf(object, nil, corev1.EventTypeWarning, string(reason), string(action), "%s", text.Shorten(message, maxNote))
}
