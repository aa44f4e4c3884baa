package main

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"skyhook.example/operator/api/v1alpha1"
)

const (
	podStart    = 250 * time.Millisecond
	stageLength = 500 * time.Millisecond
)

// kubelets stand in for those of the whole fleet. They renew no Leases, which the operator does not watch.
type kubelets struct {
	core       corev1client.CoreV1Interface
	nodes      int
	heartbeats atomic.Int64
}

// runPod takes a package pod to its success.
func (k *kubelets) runPod(ctx context.Context, pod *corev1.Pod) error {
	if err := pause(ctx, podStart); err != nil {
		return err
	}
	started := metav1.Now()
	if err := k.report(ctx, pod, podStatus(pod, corev1.PodRunning, started)); err != nil {
		return err
	}
	if err := pause(ctx, stageLength); err != nil {
		return err
	}
	if stepOf(pod).stage == v1alpha1.StageInterrupt {
		if err := k.reboot(ctx, pod.Spec.NodeName); err != nil {
			return err
		}
	}
	return k.report(ctx, pod, podStatus(pod, corev1.PodSucceeded, started))
}

func (k *kubelets) report(ctx context.Context, pod *corev1.Pod, status corev1.PodStatus) error {
	patch, _ := json.Marshal(map[string]corev1.PodStatus{"status": status}) // plain data, which always encodes
	if _, err := k.core.Pods(pod.Namespace).Patch(ctx, pod.Name, types.StrategicMergePatchType, patch, metav1.PatchOptions{}, "status"); err != nil {
		return fmt.Errorf("reporting pod %s as %s: %w", pod.Name, status.Phase, err)
	}
	return nil
}

// reboot changes the boot ID, and fails if the node was not cordoned and drained.
func (k *kubelets) reboot(ctx context.Context, name string) error {
	node, err := k.patchNode(ctx, name, fmt.Appendf(nil, `{"status":{"nodeInfo":{"bootID":%q}}}`, uuid.NewUUID()))
	if err != nil {
		return err
	}
	left, err := k.core.Pods(workloadNamespace).List(ctx, metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("spec.nodeName", name).String()})
	switch {
	case err != nil:
		return fmt.Errorf("listing the pods of node %s: %w", name, err)
	case !node.Spec.Unschedulable:
		return fmt.Errorf("node %s rebooted without a cordon", name)
	case len(left.Items) > 0:
		return fmt.Errorf("node %s rebooted under %d workload pods", name, len(left.Items))
	}
	return nil
}

// beat reports the status of one node after another, until ctx ends.
func (k *kubelets) beat(ctx context.Context, gap time.Duration) error {
	ticker := time.NewTicker(gap)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
		type heartbeat struct {
			Type corev1.NodeConditionType `json:"type"`
			Time metav1.Time              `json:"lastHeartbeatTime"`
		}
		var beats []heartbeat
		for _, c := range kubeletConditions {
			beats = append(beats, heartbeat{c.Type, metav1.Now()})
		}
		conditions, _ := json.Marshal(beats) // plain data, which always encodes
		name := nodeName(int(k.heartbeats.Add(1)) % k.nodes)
		if _, err := k.patchNode(ctx, name, fmt.Appendf(nil, `{"status":{"conditions":%s}}`, conditions)); err != nil && ctx.Err() == nil {
			return err
		}
	}
}

func (k *kubelets) patchNode(ctx context.Context, name string, patch []byte) (*corev1.Node, error) {
	node, err := k.core.Nodes().PatchStatus(ctx, name, patch)
	if err != nil {
		return nil, fmt.Errorf("reporting the status of node %s: %w", name, err)
	}
	return node, nil
}

func podStatus(pod *corev1.Pod, phase corev1.PodPhase, started metav1.Time) corev1.PodStatus {
	now := metav1.Now()
	statuses := func(containers []corev1.Container, running bool) []corev1.ContainerStatus {
		var all []corev1.ContainerStatus
		for _, c := range containers {
			status := corev1.ContainerStatus{
				Name: c.Name, Image: c.Image, ImageID: c.Image, ContainerID: "containerd://" + string(pod.UID) + c.Name, Ready: running, Started: &running,
				State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: started}},
			}
			if !running {
				status.State = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "Completed", StartedAt: started, FinishedAt: now}}
			}
			all = append(all, status)
		}
		return all
	}
	running, ready := phase == corev1.PodRunning, corev1.ConditionFalse
	if running {
		ready = corev1.ConditionTrue
	}
	return corev1.PodStatus{
		Phase: phase, StartTime: &started,
		InitContainerStatuses: statuses(pod.Spec.InitContainers, false), ContainerStatuses: statuses(pod.Spec.Containers, running),
		Conditions: []corev1.PodCondition{
			{Type: corev1.PodScheduled, Status: corev1.ConditionTrue, LastTransitionTime: started},
			{Type: corev1.PodInitialized, Status: corev1.ConditionTrue, LastTransitionTime: started},
			{Type: corev1.PodReadyToStartContainers, Status: ready, LastTransitionTime: now},
			{Type: corev1.ContainersReady, Status: ready, LastTransitionTime: now},
			{Type: corev1.PodReady, Status: ready, LastTransitionTime: now},
		},
	}
}
