package lifecycle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// This file is what follows a node's last stage:
//
//	[health gate: still out of service] -> [soak: in service, still holding its slot] -> done
//
// A node that misses the gate's timeout has failed until it is healthy. One that fails in its soak
// stays failed until a rerun or an edit, since a flap is what the soak is there to catch.

func lengthOf(d *metav1.Duration) time.Duration {
	if d == nil {
		return 0
	}
	return d.Duration
}

func (w *Wright) gated() bool { return w.Rollout.HealthGate != nil || lengthOf(w.Rollout.Soak) > 0 }

func (w *Wright) gateSpec() string {
	encoded, _ := json.Marshal(v1alpha1.Rollout{HealthGate: w.Rollout.HealthGate, Soak: w.Rollout.Soak}) // it came from JSON
	return digest(string(encoded))
}

// armGate is for each stage that opens: whatever the node proved before, it must prove again.
func (v *visit) armGate() {
	if v.record.Gate = nil; v.wright.gated() && !v.leaving() {
		v.record.Gate = &nodestate.Gate{}
	}
}

// followGateSpec drops a gate that is no longer asked for, and gives a failed node another go at an edited one.
func (v *visit) followGateSpec() {
	switch gate := v.record.Gate; {
	case gate == nil:
	case v.leaving() || !v.wright.gated():
		v.record.Gate = nil
	case gate.Failure != "" && gate.Spec != v.wright.gateSpec():
		v.record.Gate = &nodestate.Gate{}
	}
}

// atGate reports whether only the gate or the soak stands between the node and its release.
func (v *visit) atGate() bool { return v.record.Gate != nil && v.readable() && v.finished() }

// awaitsHealth reports whether the node is out of service for the gate, with time left.
func (v *visit) awaitsHealth() bool {
	return v.atGate() && !v.record.Gate.Soaking && v.record.Gate.Failure == ""
}

func (v *visit) passGate() {
	gate := v.record.Gate
	switch {
	case gate != nil && !v.readable() && v.leaving():
		v.record.Gate = nil
		return
	case !v.atGate() || gate.Soaking && gate.Failure != "":
		return
	case v.wright.Paused():
		gate.Since = metav1.Time{} // the clock starts again on resume
		return
	case gate.Since.IsZero():
		v.startClock()
	}
	ailment, known := v.ailment()
	soak := lengthOf(v.wright.Rollout.Soak)
	switch {
	case !known:
	case ailment != "":
		v.missGate(ailment)
	case !gate.Soaking && soak > 0:
		*gate = nodestate.Gate{Soaking: true}
		v.startClock()
		v.awaitSoak(soak)
	case gate.Soaking && v.seen.Now.Before(gate.Since.Add(soak)):
		v.awaitSoak(soak)
	default:
		v.record.Gate = nil
		v.note(Note{
			Audience: OnNode, Reason: v1alpha1.EventHealthGate, Action: v1alpha1.ActionPassGate,
			Message: fmt.Sprintf("Node [%s] has proved healthy for [nodewright:%s]", v.node.Name, v.wright.Name),
		})
	}
}

// startClock rounds up to the second that is stored, so that no wait is cut short.
func (v *visit) startClock() {
	v.record.Gate.Since = metav1.NewTime(v.seen.Now.Add(time.Second - 1).Truncate(time.Second))
}

func (v *visit) awaitSoak(soak time.Duration) {
	v.plan.wakeAt(v.record.Gate.Since.Add(soak))
	v.plan.Poll = v.plan.Poll || v.wright.GatePods != nil
}

func (v *visit) missGate(ailment string) {
	gate, timeout := v.record.Gate, lengthOf(v.wright.Rollout.HealthGate.Timeout)
	if gate.Soaking {
		gate.Failure, gate.Spec = "the health gate stopped holding during the soak: "+ailment, v.wright.gateSpec()
		return
	}
	v.plan.Poll = v.plan.Poll || v.wright.GatePods != nil
	v.wait = nodestate.Wait{Reason: nodestate.WaitHealthGate, Message: "waiting for the health gate: " + ailment}
	switch deadline := gate.Since.Add(timeout); {
	case timeout <= 0:
	case v.seen.Now.Before(deadline) && gate.Failure == "":
		v.plan.wakeAt(deadline)
	default:
		gate.Failure, gate.Spec = fmt.Sprintf("the health gate did not hold within %s: %s", timeout, ailment), v.wright.gateSpec()
	}
}

// ailment says what keeps the health gate from holding, or returns "".
func (v *visit) ailment() (ailment string, known bool) {
	gate := v.wright.Rollout.HealthGate
	if gate == nil {
		return "", true
	}
	var unmet []string
	for _, required := range slices.Concat([]v1alpha1.RequiredCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}, gate.NodeConditions) {
		var actual corev1.ConditionStatus
		if i := slices.IndexFunc(v.node.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == required.Type }); i >= 0 {
			actual = v.node.Status.Conditions[i].Status
		}
		if actual != required.Status {
			unmet = append(unmet, fmt.Sprintf("condition %s is %s and must be %s", required.Type, cmp.Or(actual, "absent"), required.Status))
		}
	}
	if len(unmet) > 0 || v.wright.GatePods == nil {
		return strings.Join(unmet, ", "), true
	}
	answer, known := v.answer(AskGatePods)
	return unreadyPod(answer.GatePods, v.wright.GatePods.String()), known
}

func unreadyPod(pods []corev1.Pod, selector string) string {
	present := false
	for i := range pods {
		pod := &pods[i]
		if !occupies(pod) || pod.DeletionTimestamp != nil {
			continue
		}
		if present = true; !slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
		}) {
			return fmt.Sprintf("pod %s/%s is not Ready", pod.Namespace, pod.Name)
		}
	}
	if !present {
		return "no pod on the node matches " + selector
	}
	return ""
}

// gateWait is why a node at the gate is not done. found is what the last look at it showed.
func (v *visit) gateWait(found nodestate.Wait) nodestate.Wait {
	switch gate := v.record.Gate; {
	case gate.Failure != "":
		return nodestate.Wait{Reason: nodestate.WaitUnhealthy, Message: gate.Failure}
	case gate.Soaking && !gate.Since.IsZero():
		until := gate.Since.Add(lengthOf(v.wright.Rollout.Soak)).UTC().Format(time.RFC3339)
		return nodestate.Wait{Reason: nodestate.WaitSoak, Message: "back in service, and soaking until " + until}
	case found.Reason == nodestate.WaitHealthGate:
		return found
	}
	return nodestate.Wait{Reason: nodestate.WaitOperator, Message: "the operator has yet to look at the node's health"}
}
